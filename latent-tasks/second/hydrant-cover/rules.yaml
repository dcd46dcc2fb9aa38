rules:
  - for: "insert[name=HYDRANT][space=Model]"
    adds: { type: circle, layer: FIRE-COVER, radius: 25000, center: position, center.z: position.z }
