conditions: { rotated-ucs: require }
rules:
  - each: "text[layer=SPOT-TEXT][space=Model]"
    removed: true
  - for: "point[layer=SPOT][space=Model]"
    adds:
      type: text
      layer: SPOT-TEXT
      space: Model
      text: "{position.z:.2}"
      alignment: Left
      height: 0.5
      rotation: 0
      normal: "point(0, 0, 1)"
      position: "position + point(0.3, 0.3, 0)"
      position.z: position.z
