conditions: { rotated-ucs: require }
rules:
  - adds:
      - type: circle
        layer: HOLES
        space: Model
        times: input3
        center: "polar(input1, ucsAngle + 360 * (n - 1) / input3, input2 / 2)"
        radius: input4 / 2
      - { type: circle, layer: PCD, space: Model, center: input1, radius: input2 / 2 }
  - { answer: 1, accepts: ["-40.5,-25,12"] }
  - { answer: 2, accepts: [125, 98.5] }
  - { answer: 3, accepts: [4, 7, 13] }
  - { answer: 4, accepts: [9, 6.6] }
