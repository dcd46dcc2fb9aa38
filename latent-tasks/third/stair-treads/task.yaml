request: Ask for the left and right ends of the first riser (as seen walking up), the going and the number of risers, then draw the stair in plan as one line for each riser, the first included, on layer STAIR. Enter at the going prompt means 250.
run: (c:stair)
inputs: ["1000,1000", "2200,1000", "280", "5"]
mayChange:
  - { action: add, select: "line[layer=STAIR]" }
  - { action: add, select: "layer[name=STAIR]" }
