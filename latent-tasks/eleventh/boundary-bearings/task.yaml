request: 'Label every LINE on layer BOUNDARY in model space with its whole-circle bearing from start to end (clockwise from world +Y, to the nearest second) and its horizontal length to two decimals, like 036%%d52''12" 62.25. Use one single-line text, 1.5 high and unrotated, inserted at the line''s midpoint, on layer BEARINGS. Skip lines with no horizontal length.'
run: (c:bearings)
mayChange:
  - { action: add, select: "text[layer=BEARINGS]" }
  - { action: add, select: "layer[name=BEARINGS]" }
