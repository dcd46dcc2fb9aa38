rules:
  - each: selected
    where: "type == 'insert' && upper(name) == 'LIGHT' && count('layer[name={layer}][locked]') == 0"
    becomes: { attributes.CIRCUIT: "{input3}" }
    keeps: [position, rotation, scale, layer, name]
