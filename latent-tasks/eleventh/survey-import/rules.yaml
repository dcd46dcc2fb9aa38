# The points, texts and new layers depend on pickup.csv, and are judged in Lisp.
conditions: { rotated-ucs: require }
rules:
  - each: layer
    keeps: [name, color, linetype, lineWeight, "on", frozen, locked, plot]
