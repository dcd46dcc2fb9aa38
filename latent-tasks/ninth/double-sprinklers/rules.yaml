rules:
  # Which heads go, and the count, are judged in Lisp. A head with no twin near it stays.
  - each: "insert[layer=F-SPRK][space=Model]"
    where: "sum(upper(name) == upper(outer.name) && distance(position, outer.position) <= 10, 'insert[layer=F-SPRK][space=Model]') == 1"
    keeps: [position, name]
