rules:
  - adds:
      type: circle
      layer: HOLES
      radius: input4 / 2
      times: input3
      check: "abs(distance(new.center, input1) - input2 / 2) < 0.00001"
  - each: entity
    keeps: [layer, color, linetype, low, high, text]
