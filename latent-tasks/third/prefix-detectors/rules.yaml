rules:
  - each: "insert[name=SMOKE][space=Model]"
    where: "attributes.ADDR != '' && !startsWith(attributes.ADDR, input1)"
    becomes: { attributes.ADDR: "{input1}{attributes.ADDR}" }
    keeps: [position, rotation, scale, layer, name]
