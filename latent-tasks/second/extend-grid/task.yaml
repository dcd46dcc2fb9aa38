request: Lengthen every LINE on layer GRID in model space by 1200 at each end, along its own direction, even if the layer is locked. Keep the same line objects, and skip lines of zero length.
run: (c:gridext)
mayChange:
  - { action: modify, select: "line[layer=GRID]" }
