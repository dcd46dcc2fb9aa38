rules:
  - prints: "Turf: {sum(area, 'hatch[layer=L-TURF][space=Model]') / 1e6:.2} m2"
  - each: entity
    keeps: [layer, color, linetype, low, high, text]
