conditions: { rotated-ucs: require }
rules:
  - for: "line[layer=BOUNDARY][space=Model]"
    where: "planLength > 0"
    adds:
      type: text
      layer: BEARINGS
      space: Model
      position: midpoint
      position.z: midpoint.z
      height: 1.5
      rotation: 0
      text: '{floor((round((450 - angle(start, end)) * 3600) % 1296000) / 3600):03}°{floor((round((450 - angle(start, end)) * 3600) % 1296000) / 60) % 60:02}''{(round((450 - angle(start, end)) * 3600) % 1296000) % 60:02}" {planLength:.2}'
