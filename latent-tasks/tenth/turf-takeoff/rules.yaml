# The printed line is judged in the Lisp rules, which allow "1 area" and ask for it at 0 too.
rules:
  - each: "polyline[layer=L-LAWN*][space=Model],circle[layer=L-LAWN*][space=Model],ellipse[layer=L-LAWN*][space=Model],spline[layer=L-LAWN*][space=Model]"
    keeps: [layer, area, closed]
