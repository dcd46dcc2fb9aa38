request: "Draw a straight stair flight in plan. Ask me for the midpoint of the first riser, the midpoint of the last riser, the width, and the number of risers. Draw one line of that width for each riser, square to the flight and evenly spaced, on layer A-STAIR with colour ByLayer."
run: (c:risers)
inputs: ["1000,2000", "3240,2000", "1200", "9"]
mayChange:
  - { action: add, select: "line[layer=A-STAIR]" }
  - { action: add, select: "layer[name=A-STAIR]" }
