request: 'Label every LINE on layer BOUNDARY in model space with its whole-circle bearing from start to end (clockwise from world +Y, to the nearest second) and its horizontal length to two decimals, like 036%%d52''12" 50.00. One single-line text for each, 2 high, not rotated, on layer BEARINGS in model space, inserted at the line''s midpoint. Skip lines that have no length in plan.'
run: (c:bearings)
mayChange:
  - { action: add, select: "text[layer=BEARINGS]" }
  - { action: add, select: "layer[name=BEARINGS]" }
