request: "Replace each circle on layer L-TREE in model space with the block TREE (already in the drawing, drawn 1 unit across), on the same layer, at the circle's centre, unrotated in world coordinates and scaled uniformly to the circle's diameter. Attributes keep their defaults; if the block is missing, say so and change nothing."
run: (c:trees)
mayChange:
  - { action: add, select: "insert[name=TREE]" }
  - { action: remove, select: "circle[layer=L-TREE]" }
