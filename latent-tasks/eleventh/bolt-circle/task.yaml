request: "Ask for the centre of a flange, the pitch circle diameter, the number of holes and the hole diameter. In model space draw the equally spaced holes on layer HOLES, the first one on the +X side of the centre in the current UCS, and the pitch circle on layer PCD."
run: (c:boltcircle)
inputs: ["100,50", "120", "6", "14"]
mayChange:
  - { action: add, select: "circle[layer=HOLES,PCD]" }
  - { action: add, select: "layer[name=HOLES,PCD]" }
