rules:
  - each: dimension
    where: "text != '' && !contains(text, '<>')"
    becomes: { color: 1 }
    keeps: [layer, style, measurement, start, end]
  - each: layer
    keeps: [locked, on, frozen, color]
