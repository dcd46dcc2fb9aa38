request: I sketched the shrubs as circles on layer L-SKETCH in model space. Replace each circle with the drawing's SHRUB block, which is drawn 1 unit across. Insert it in model space at the circle's centre, on layer L-SHRUB, unrotated in the world and scaled evenly to the circle's diameter, then erase the circle. If the drawing has no SHRUB block, say so and change nothing.
run: (c:shrubs)
mayChange:
  - { action: remove, select: "circle[layer=L-SKETCH]" }
  - { action: add, select: "insert[name=SHRUB][layer=L-SHRUB]" }
  - { action: add, select: "layer[name=L-SHRUB]" }
