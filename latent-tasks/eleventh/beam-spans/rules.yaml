conditions: { rotated-ucs: require }
rules:
  # No direction in plan, or so nearly straight up that either reading is fair.
  - for: "line[layer=S-BEAM][space=Model]"
    where: "planLength < 0.01 || (abs(end.x - start.x) > 0 && abs(end.x - start.x) / planLength < 0.0002)"
    open: true
  - for: "line[layer=S-BEAM][space=Model]"
    adds:
      type: text
      layer: S-BEAM-TEXT
      space: Model
      height: 200
      text: "L={planLength / 1000:.2}"
      rotation: "(cos(angle(start, end)) > 0 || (cos(angle(start, end)) == 0 && end.y > start.y) ? angle(start, end) : angle(end, start))"
      # Any justification that puts the baseline 100 above the beam and centres the text.
      check: >-
        !new.backward && !new.upsideDown && new.normal.z > 0
        && abs((new.position.y - midpoint.y) * cos(new.rotation) - (new.position.x - midpoint.x) * sin(new.rotation)
        - (startsWith(new.alignment, 'Top') ? 300 : startsWith(new.alignment, 'Middle') ? 200 : startsWith(new.alignment, 'Bottom') ? 45 : 100))
        < (startsWith(new.alignment, 'Bottom') ? 25 : 0.01)
        && (endsWith(new.alignment, 'Center') || new.alignment == 'Middle' ? abs(((new.position.x - midpoint.x) * cos(new.rotation) + (new.position.y - midpoint.y) * sin(new.rotation))) < 0.01 : abs(((new.middle.x - midpoint.x) * cos(new.rotation) + (new.middle.y - midpoint.y) * sin(new.rotation))) < 60)
