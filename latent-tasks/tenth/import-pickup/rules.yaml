# The shots come from a file, so they are judged in the Lisp rules.
conditions: { rotated-ucs: require }
rules:
  - each: "point[layer=SURVEY],text[layer=SURVEY-NO]"
    keeps: [position, layer]
