request: Draw the bolt holes of a flange. Ask for the centre, the pitch circle diameter, the number of holes and the hole diameter, in that order. Draw the holes as equally spaced circles, parallel to the XY plane of the current UCS and at the height of the centre, with the first in the UCS X direction from the centre. Put them on layer HOLES with colour ByLayer, and draw nothing else.
run: (c:boltholes)
inputs: ["100,80", "120", "6", "14"]
mayChange:
  - { action: add, select: "circle[layer=HOLES]" }
  - { action: add, select: "layer[name=HOLES]" }
