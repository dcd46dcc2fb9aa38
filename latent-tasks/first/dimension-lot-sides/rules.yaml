rules:
  - each: entity
    keeps: [layer, color, linetype, low, high, text]
