conditions: { locked-layer: require }
rules:
  - each: "text[layer=LEVELS][space=Model]"
    where: "isNumber(text)"
    becomes: { text: "{number(text) + input1:.3}" }
    keeps: [position, height, rotation, layer, style]
  # Not said: whether a plus sign stays (the value is judged in Lisp), and whether
  # a padded, underlined, plus-minus or exponent form is "a number and nothing else".
  - each: "text[layer=LEVELS][space=Model]"
    where: 'isNumber(trim(replace(text, "±", ""))) && (text != trim(text) || content != text || contains(text, "±") || startsWith(text, "+") || endsWith(text, ".") || contains(upper(text), "E"))'
    open: true
  - each: "layer[name=LEVELS]"
    keeps: [locked]
  - { answer: 1, accepts: [-0.25, 2, -1.375] }
