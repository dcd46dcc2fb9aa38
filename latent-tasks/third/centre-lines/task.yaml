request: Let me select objects, and give each circle among them two centre lines on layer CL, parallel to the world X and Y axes, that run 3 past the circle at each end. The lines take their colour and linetype from the layer.
run: (c:centrelines)
inputs: [{ select: "entity[layer=PART]" }, ""]
mayChange:
  - { action: add, select: "line[layer=CL]" }
  - { action: add, select: "layer[name=CL]" }
