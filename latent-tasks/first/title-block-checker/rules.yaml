rules:
  - each: "insert[name=A1-TITLE][space!=Model]"
    where: "input1 != ''"
    becomes: { attributes.CHECKED: "{input1}" }
    keeps: [name, position, rotation, scale, layer]
