request: Draw a circle of radius 25000 on layer FIRE-COVER round the insertion point of every HYDRANT block in model space, flat in the world XY plane at the block's height. Create the layer in red if it is missing.
run: (c:cover)
mayChange:
  - { action: add, select: "circle[layer=FIRE-COVER]" }
  - { action: add, select: "layer[name=FIRE-COVER]" }
