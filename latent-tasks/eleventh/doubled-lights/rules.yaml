rules:
  # Which of a pile survives is open: the rest is in Lisp.
  - each: "insert[layer=E-LIGHT][space!=Model]"
    keeps: [position, name]
  - each: "insert[layer=E-LIGHT][space=Model]"
    where: "sum(distance(position, outer.position) < 1.001, 'insert[layer=E-LIGHT][space=Model]') == 1"
    keeps: [position, name, rotation]
