request: Close every open lightweight polyline on layer PARCEL in model space that has at least four vertices and whose two ends are no more than 5 units apart. Only switch Closed on, keep all vertices, and leave every other polyline as it is.
run: (c:closegaps)
mayChange:
  - { action: modify, select: "polyline[layer=PARCEL]" }
