request: "Put an aligned dimension on every straight segment of each lightweight polyline on layer LOT in model space, skipping arcs and zero-length segments. Use the current dimension style and layer LOT-DIM, with the dimension line 800 to the left of the segment's direction as seen in world plan."
run: (c:lotdims)
mayChange:
  - { action: add, select: "dimension[layer=LOT-DIM]" }
  - { action: add, select: "layer[name=LOT-DIM]" }
  - { action: add, select: "layer[name=Defpoints]" }
