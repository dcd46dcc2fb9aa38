request: "Lay out luminaires in a rectangular room. Ask for two opposite corners, the number of columns and the number of rows; divide the room into that many equal cells, square to the current UCS, and insert block LIGHT at the centre of each, at scale 1, turned with the UCS, on layer E-LITE, with any attributes at their defaults. If the block is not in the drawing, say so and stop."
run: (c:lights)
inputs: ["1000,2000", "7000,6000", "3", "2"]
mayChange:
  - { action: add, select: "insert[layer=E-LITE]" }
  - { action: add, select: "layer[name=E-LITE]" }
