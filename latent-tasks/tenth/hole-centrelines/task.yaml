request: "Let me select part of a plate drawing, and give each circle in the selection a pair of centre lines: two LINEs through its centre, along world X and Y, running 3 past the circle at both ends. Concentric circles, as in a counterbore, get only one pair, sized for the largest. Put the lines on layer CENTER with colour and linetype ByLayer."
run: (c:centres)
inputs: [{ "select": "entity[layer=PART]" }]
mayChange:
  - { action: add, select: "line[layer=CENTER]" }
  - { action: add, select: "layer[name=CENTER]" }
