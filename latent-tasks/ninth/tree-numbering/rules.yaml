conditions: { locked-layer: require, rotated-ucs: require }
rules:
  - each: "insert[name=TREE][space=Model]"
    order: [position.x, position.y]
    within: 0.000001
    becomes: { attributes.NO: "T{index:02}" }
    keeps: [position, rotation, scale, layer]
  - each: "attrib[tag!=NO]"
    everywhere: true
    keeps: [content, position]
  - each: layer
    keeps: [locked]
