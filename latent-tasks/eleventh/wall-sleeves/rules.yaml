conditions: { second-run: require, rotated-ucs: require }
rules:
  # The crossings are judged in Lisp.
  - each: "line[layer=P-PIPE][space=Model],line[layer=S-WALL-CL][space=Model]"
    keeps: [start, end]
  - each: "circle[layer=P-SLEEVE][space=Model]"
    keeps: [center, radius]
