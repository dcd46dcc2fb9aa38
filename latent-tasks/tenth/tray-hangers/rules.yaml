conditions: { rotated-ucs: require }
rules:
  - for: selected
    where: "(type == 'line' || type == 'arc' || type == 'polyline' || type == 'polyline3d') && space == 'Model' && length > 1500"
    adds:
      type: insert
      times: "ceil((length - 0.00001) / 1500) - 1"
      name: HANGER
      layer: E-HANG
      space: Model
      xScale: 1
      yScale: 1
      zScale: 1
      position: "along(it, n * 1500)"
      position.z: "along(it, n * 1500).z"
      # On a corner, the direction before it, after it or between; on a plumb leg, any.
      check: "abs(sin((new.rotation - angle(along(it, n * 1500 - 0.01), along(it, n * 1500))) / 2)) < 0.0005 || abs(sin((new.rotation - angle(along(it, n * 1500), along(it, n * 1500 + 0.01))) / 2)) < 0.0005 || abs(sin((new.rotation - angle(along(it, n * 1500 - 0.01), along(it, n * 1500 + 0.01))) / 2)) < 0.0005 || abs(along(it, n * 1500 - 0.01).z - along(it, n * 1500).z) > 0.00999 || abs(along(it, n * 1500).z - along(it, n * 1500 + 0.01).z) > 0.00999"
  # The last hanger would be within a hair of the end.
  - for: selected
    where: "(type == 'line' || type == 'arc' || type == 'polyline' || type == 'polyline3d') && space == 'Model' && length > 1500 && length % 1500 > 0.000001 && length % 1500 < 0.02"
    open: true
