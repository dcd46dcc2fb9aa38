request: "Ask me for the middle of the first riser, the middle of the last riser, the width of the flight and the number of risers. Then draw the risers in plan as evenly spaced lines, square to the flight, on layer A-STAIR with colour ByLayer."
run: (c:risers)
inputs: ["1000,2000", "3500,2000", "1000", "11"]
mayChange:
  - { action: add, select: "line[layer=A-STAIR]" }
  - { action: add, select: "layer[name=A-STAIR]" }
