conditions: { rotated-ucs: require }
rules:
  - for: "circle[layer=S-COL][space=Model]"
    where: "abs(normal.z) == 1"
    adds:
      type: polyline
      layer: S-FTG
      space: Model
      color: ByLayer
      closed: true
      points: "[center + point(-radius - 300, -radius - 300, 0), center + point(radius + 300, -radius - 300, 0), center + point(radius + 300, radius + 300, 0), center + point(-radius - 300, radius + 300, 0)]"
      check: "new.low.z == center.z && new.high.z == center.z && abs(new.length - 8 * (radius + 300)) < 0.001"
  # A tilted circle has no one level.
  - for: "circle[layer=S-COL][space=Model]"
    where: "abs(normal.z) != 1"
    open: true
