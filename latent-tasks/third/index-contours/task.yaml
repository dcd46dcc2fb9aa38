request: Move the contour polylines on layer CONTOUR in model space whose elevation is a multiple of 5 (to within 0.001) to layer CONTOUR-INDEX. Create that layer in red if it is missing, and leave it as it is otherwise.
run: (c:indexcontours)
mayChange:
  - { action: modify, select: "polyline[layer=CONTOUR]", props: [layer] }
  - { action: add, select: "layer[name=CONTOUR-INDEX]" }
