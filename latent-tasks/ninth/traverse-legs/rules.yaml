conditions: { rotated-ucs: require }
rules:
  # legs.csv is judged in Lisp.
  - each: selected
    keeps: [points, closed]
