request: The survey was imported more than once. Among the POINTs on layer TOPO in model space, erase each one that lies within 0.005 (true 3D distance) of an earlier one that is kept, so that the first of each shot stays. Do it whether the layer is locked, off or frozen, and leave the layer as it was. Print "Erased N" with the number erased.
run: (c:dupshots)
mayChange:
  - { action: remove, select: "point[layer=TOPO]" }
