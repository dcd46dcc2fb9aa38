conditions: { rotated-ucs: require }
rules:
  - for: "line[layer=BOUNDARY][space=Model]"
    where: "planLength > 0"
    adds:
      type: text
      layer: BEARINGS
      space: Model
      height: 2
      position: midpoint
      position.z: midpoint.z
      text: '{floor((round((450 - angle(start, end)) * 3600) % 1296000) / 3600):03}°{floor((round((450 - angle(start, end)) * 3600) % 1296000) / 60) % 60:02}''{(round((450 - angle(start, end)) * 3600) % 1296000) % 60:02}" {planLength:.2}'
      # "Not rotated" may be read in the world or in the UCS.
      check: "abs((new.rotation + 540) % 360 - 180) < 0.001 || abs((new.rotation - ucsAngle + 900) % 360 - 180) < 0.001"
