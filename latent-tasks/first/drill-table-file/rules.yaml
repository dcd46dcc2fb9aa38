rules:
  - for: "circle[layer=DRILL][space=Model]"
    order: [radius, center.x, center.y]
    file: holes.csv
    heading: [X, Y, DIA]
    row: ["{center.x:.3}", "{center.y:.3}", "{radius * 2:.3}"]
  - each: entity
    keeps: [layer, color, linetype, low, high, text]
