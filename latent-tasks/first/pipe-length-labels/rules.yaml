rules:
  - for: "line[layer=PIPE][space=Model]"
    keeps: [layer, start, end]
    adds:
      type: text
      layer: PIPE-TXT
      space: Model
      height: 250
      alignment: BottomCenter
      position: midpoint
      position.z: midpoint.z
      text: "L={length / 1000:.2}m"
