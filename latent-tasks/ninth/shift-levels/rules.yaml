rules:
  - each: "insert[name=LEVEL][space=Model]"
    keeps: [position, rotation, name, layer]
  - { answer: 1, accepts: [-0.15, -0.45, 3, -3.6, 0.025] }
