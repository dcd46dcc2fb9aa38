rules:
  - each: "layer[name=EX-*]"
    becomes: { color: 8, locked: true }
    keeps: [name, on, frozen, linetype, lineWeight, plot]
  - each: layer
    where: "!startsWith(upper(name), 'EX-')"
    keeps: [name, color, locked, on, frozen, linetype, lineWeight, plot]
  - each: entity
    keeps: [layer, color, linetype, low, high, text]
