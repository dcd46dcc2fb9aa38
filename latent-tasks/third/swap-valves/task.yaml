request: Replace every insert of block GATE-VALVE in model space with block BALL-VALVE, which is already defined in the drawing, keeping each one's position, rotation, scale, layer and colour. Neither block has attributes.
run: (c:swapvalves)
mayChange:
  - { action: modify, select: "insert" }
  - { action: remove, select: "insert" }
  - { action: add, select: "insert" }
