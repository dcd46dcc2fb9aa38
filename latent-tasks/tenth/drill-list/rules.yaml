# The file has a closing line, which `row` cannot say: see the Lisp rules.
rules:
  - each: "circle[layer=HOLES][space=Model]"
    keeps: [center, radius, layer]
