rules:
  - for: "arc[layer=KERB][space=Model]"
    adds:
      {
        type: text,
        layer: KERB-TEXT,
        text: "R={radius:.2}",
        height: 0.5,
        rotation: 0,
        alignment: MiddleCenter,
        position: midpoint,
      }
