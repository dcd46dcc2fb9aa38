conditions: { locked-layer: require }
rules:
  - each: "insert[name=SPOT][space=Model]"
    where: "isNumber(attributes.LEVEL)"
    becomes: { attributes.LEVEL: "{number(attributes.LEVEL) + input1:.3}" }
  # Padding, an exponent, or a plus sign (which may be kept): judged more loosely in Lisp.
  - each: "insert[name=SPOT][space=Model]"
    where: "isNumber(trim(attributes.LEVEL)) && (trim(attributes.LEVEL) != attributes.LEVEL || contains(upper(attributes.LEVEL), 'E') || startsWith(attributes.LEVEL, '+'))"
    open: true
  - each: "insert[name=SPOT]"
    keeps: [position, rotation, scale, layer, name]
  - each: attrib
    everywhere: true
    keeps: [position, height, rotation, layer, invisible]
  - each: "attrib[tag!=LEVEL]"
    everywhere: true
    keeps: [text]
  - each: layer
    keeps: [locked, frozen, "on"]
  - { answer: 1, accepts: [-0.35, 2, -150] }
