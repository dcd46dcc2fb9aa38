rules:
  - for: "polyline[layer=ROOM][closed][space=Model]"
    where: "area > 0"
    adds:
      type: text
      layer: ROOM-AREA
      space: Model
      alignment: MiddleCenter
      height: 300
      text: "S={area / 1e6:.2}"
      inside: it
  # An outline with no inside, or one that only ends where it starts.
  - for: "polyline[layer=ROOM][space=Model]"
    where: "closed ? area == 0 : distance(along(it, 0), along(it, length)) == 0"
    open: true
  - each: "text[layer=ROOM-AREA][space=Model]"
    where: "startsWith(text, 'S=')"
    removed: true
