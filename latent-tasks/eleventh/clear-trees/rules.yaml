conditions: { locked-layer: require }
rules:
  - each: "insert[name=TREE][space=Model]"
    where: "inside(position, picked)"
    removed: true
  # A trunk on the outline itself may go or stay.
  - each: "insert[name=TREE][space=Model]"
    where: "inside(polar(position, 17, 0.0001), picked) != inside(polar(position, 197, 0.0001), picked) || inside(polar(position, 107, 0.0001), picked) != inside(polar(position, 287, 0.0001), picked) || inside(position, picked) != inside(polar(position, 17, 0.0001), picked)"
    open: true
  - each: layer
    keeps: [locked, frozen, "on"]
