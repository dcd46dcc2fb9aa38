conditions: { rotated-ucs: require }
rules:
  # Rows that run into each other are judged in Lisp, as are drawings where a pile has no NO.
  - each: "insert[name=PILE][space=Model]"
    where: "count('insert[name=PILE][space=Model]') == sum(attributes.NO.length >= 0, 'insert[name=PILE][space=Model]')"
    order: [-position.y, position.x]
    within: 100
    becomes: { attributes.NO: "P{index:02}" }
  - each: "insert[name=PILE][space=Model]"
    keeps: [position, rotation, name, layer]
  - each: "insert[name=PILE][space=Model]"
    where: "count('insert[name=PILE][space=Model]') != sum(attributes.NO.length >= 0, 'insert[name=PILE][space=Model]')"
    open: true
