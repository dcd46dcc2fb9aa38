conditions: { rotated-ucs: require }
rules:
  - each: "insert[name=COLUMN][space=Model]"
    order: [-position.y, position.x]
    within: 100
    becomes: { attributes.NO: "KZ{index}" }
    keeps: [name, position, rotation, scale, layer, color]
  - each: "attrib[tag!=NO]"
    everywhere: true
    keeps: [text, position, height, rotation, layer]
  - each: "attrib[tag=NO]"
    everywhere: true
    keeps: [height, rotation, layer, style, invisible]
