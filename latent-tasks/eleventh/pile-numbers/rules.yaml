conditions: { rotated-ucs: require, second-run: require }
rules:
  - each: "text[layer=S-PILE-NO][space=Model],mtext[layer=S-PILE-NO][space=Model]"
    removed: true
  - for: "circle[layer=S-PILE][space=Model]"
    order: [-center.y, center.x]
    within: 50
    adds:
      type: text
      layer: S-PILE-NO
      space: Model
      height: 250
      position: center
      text: "P{index}"
      check: "new.alignment == 'MiddleCenter' || new.alignment == 'Middle'"
