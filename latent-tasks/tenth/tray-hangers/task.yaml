request: "Put hangers on the cable tray centrelines that I select (lines, arcs and polylines in model space; ignore anything else). Insert the existing block HANGER at scale 1 on layer E-HANG every 1500 along each run from its start, but not at either end, at the level of the run and turned to its direction there."
run: (c:hangers)
inputs: [{ "select": "entity[layer=E-TRAY]" }]
mayChange:
  - { action: add, select: "insert[layer=E-HANG]" }
  - { action: add, select: "layer[name=E-HANG]" }
