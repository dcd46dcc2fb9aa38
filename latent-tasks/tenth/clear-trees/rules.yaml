conditions: { locked-layer: require }
rules:
  - each: "insert[name=TREE*][space=Model]"
    where: "inside(position, picked)"
    removed: true
  # Not said: a tree on the outline itself, and an outline that is not closed.
  - each: "insert[name=TREE*][space=Model]"
    where: "!picked.closed || ((inside(position + point(0.001, 0.0003, 0), picked) ? 1 : 0) + (inside(position + point(-0.001, -0.0003, 0), picked) ? 1 : 0) + (inside(position + point(-0.0003, 0.001, 0), picked) ? 1 : 0) + (inside(position + point(0.0003, -0.001, 0), picked) ? 1 : 0)) % 4 != 0"
    open: true
  - each: layer
    keeps: [locked]
