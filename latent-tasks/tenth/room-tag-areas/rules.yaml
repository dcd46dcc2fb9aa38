rules:
  - each: "insert[name=ROOMTAG][space=Model]"
    where: "sum(inside(outer.position, it), 'polyline[layer=A-ROOM][space=Model][closed]') > 0"
    becomes:
      attributes.AREA: "{min(inside(outer.position, it) ? area : 1e30, 'polyline[layer=A-ROOM][space=Model][closed]') / 1e6:.2}"
    keeps: [name, position, rotation, scale, layer]
  # A tag that stands on a room's outline.
  - each: "insert[name=ROOMTAG][space=Model]"
    where: "sum(inside(outer.position + point(0.01, 0.003, 0), it) != inside(outer.position + point(-0.01, -0.003, 0), it) || inside(outer.position + point(-0.003, 0.01, 0), it) != inside(outer.position + point(0.003, -0.01, 0), it), 'polyline[layer=A-ROOM][space=Model][closed]') > 0"
    open: true
  - each: "attrib[tag!=AREA]"
    everywhere: true
    keeps: [text, position, height, rotation, layer]
