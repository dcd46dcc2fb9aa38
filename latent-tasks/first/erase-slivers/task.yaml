request: "Ask for a minimum length, then erase every line, arc and polyline in model space whose true length is less than that, and print 'Erased N' with the count. Anything on a locked layer must stay and is not counted."
run: (c:slivers)
inputs: ["5"]
mayChange:
  - { action: remove, select: "line" }
  - { action: remove, select: "arc" }
  - { action: remove, select: "polyline" }
