request: "On this part drawing some dimensions have been overtyped. Wherever the text override of a dimension, in model space or on a layout, is just a number, clear the override so that the measured value shows, and move the dimension to layer DIM-CHECK for review. Include locked layers. Any other override stays as it is."
run: (c:truedims)
mayChange:
  - { action: modify, select: "dimension" }
  - { action: add, select: "layer[name=DIM-CHECK]" }
