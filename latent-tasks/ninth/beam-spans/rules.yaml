conditions: { rotated-ucs: require }
rules:
  # Runs to the right, or straight up: the text reads from start to end.
  - for: "line[layer=S-BEAM][space=Model]"
    where: "planLength > 0 && (end.x - start.x > 0.001 || (end.x == start.x && end.y > start.y))"
    adds:
      type: text
      layer: S-BEAM-TEXT
      space: Model
      text: "L={planLength:.0}"
      height: 250
      alignment: BottomCenter
      rotation: "angle(start, end)"
      position: "polar(midpoint, angle(start, end) + 90, 100)"
      check: "new.normal.z > 0 && !new.backward && !new.upsideDown"
  # Runs to the left, or straight down: it reads from end to start.
  - for: "line[layer=S-BEAM][space=Model]"
    where: "planLength > 0 && (start.x - end.x > 0.001 || (end.x == start.x && end.y < start.y))"
    adds:
      type: text
      layer: S-BEAM-TEXT
      space: Model
      text: "L={planLength:.0}"
      height: 250
      alignment: BottomCenter
      rotation: "angle(end, start)"
      position: "polar(midpoint, angle(end, start) + 90, 100)"
      check: "new.normal.z > 0 && !new.backward && !new.upsideDown"
  # No direction in plan, or a hair off vertical.
  - for: "line[layer=S-BEAM][space=Model]"
    where: "planLength == 0 || (end.x != start.x && abs(end.x - start.x) <= 0.001)"
    open: true
