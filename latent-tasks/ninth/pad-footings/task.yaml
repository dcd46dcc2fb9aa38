request: "Draw a square pad footing for each round column (the circles on layer S-COL in model space): a closed polyline in model space on layer S-FTG, colour ByLayer, centred on the column at the column's level, with its sides parallel to the world axes and 300 clear of the column all round."
run: (c:pads)
mayChange:
  - { action: add, select: "polyline[layer=S-FTG]" }
  - { action: add, select: "layer[name=S-FTG]" }
