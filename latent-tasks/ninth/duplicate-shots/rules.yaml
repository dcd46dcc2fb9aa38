conditions: { locked-layer: require, frozen-layer: require }
rules:
  # Which points go, and the count printed, are judged in Lisp.
  - each: "point[layer=TOPO][space!=Model]"
    keeps: [position]
  - each: "layer[name=TOPO]"
    keeps: [locked, on, frozen, color]
