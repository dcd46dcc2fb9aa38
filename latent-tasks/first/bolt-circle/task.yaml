request: "Ask for a centre point, a pitch circle diameter, a number of holes and a hole diameter, then draw the holes as equally spaced circles on layer HOLES in the space I am working in. They lie parallel to the current UCS, with the first hole in its +X direction from the centre."
run: (c:boltcircle)
inputs: ["500,300", "200", "8", "18"]
mayChange:
  - { action: add, select: "circle[layer=HOLES]" }
  - { action: add, select: "layer[name=HOLES]" }
