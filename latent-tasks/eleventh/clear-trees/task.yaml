request: "I pick the closed polyline of the clearance area. Erase every TREE block in model space whose trunk (the insertion point) stands inside it in plan, even on a locked layer. Trees that only overhang the area stay, and so does everything else."
run: (c:cleartrees)
inputs: [{ "select": "polyline[layer=CLEARANCE]" }]
mayChange:
  - { action: remove, select: "insert[name=TREE]" }
