conditions: { second-run: require }
rules:
  - each: "text[layer=S-SPAN][space=Model]"
    removed: true
  - for: "line[layer=S-BEAM][space=Model]"
    where: "planLength >= 0.5 && !(abs(((angle(start, end) + 360) % 180) - 90) > 0.00001 && abs(((angle(start, end) + 360) % 180) - 90) < 0.1)"
    adds:
      type: text
      layer: S-SPAN
      space: Model
      height: 250
      alignment: BottomCenter
      rotation: "(((angle(start, end) + 360) % 180) > 90 ? ((angle(start, end) + 360) % 180) + 180 : ((angle(start, end) + 360) % 180))"
      position: "polar(midpoint, (((angle(start, end) + 360) % 180) > 90 ? ((angle(start, end) + 360) % 180) + 180 : ((angle(start, end) + 360) % 180)) + 90, 100)"
      position.z: 0
      shows: planLength
      check: "abs(number(new.text) - planLength) <= 0.5 && number(new.text) == round(number(new.text)) && new.normal.z > 0.999"
  # A hair off vertical: either way up reads from the side, as a routine's tolerance decides.
  - for: "line[layer=S-BEAM][space=Model]"
    where: "planLength >= 0.5 && (abs(((angle(start, end) + 360) % 180) - 90) > 0.00001 && abs(((angle(start, end) + 360) % 180) - 90) < 0.1)"
    adds:
      type: text
      layer: S-SPAN
      space: Model
      height: 250
      alignment: BottomCenter
      position.z: 0
      shows: planLength
      check: "abs(number(new.text) - planLength) <= 0.5 && number(new.text) == round(number(new.text)) && new.normal.z > 0.999 && abs(sin(new.rotation - ((angle(start, end) + 360) % 180))) < 0.0001 && (sin(new.rotation) > 0 || cos(new.rotation) > 0) && abs(new.position.x - midpoint.x + 100 * sin(new.rotation)) < 0.01 && abs(new.position.y - midpoint.y - 100 * cos(new.rotation)) < 0.01"
  # No direction in plan.
  - for: "line[layer=S-BEAM][space=Model]"
    where: "planLength < 0.5"
    open: true
