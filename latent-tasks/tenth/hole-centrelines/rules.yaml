conditions: { rotated-ucs: require }
rules:
  - for: selected
    where: 'type == "circle" && !(abs(normal.z) < 1 || sum(type == "circle" && abs(center.x - outer.center.x) < 0.001 && abs(center.y - outer.center.y) < 0.001 && (distance(center, outer.center) > 0 || center.z != outer.center.z), selected) > 0)'
    groupBy: [center.x, center.y, center.z]
    adds:
      - type: line
        layer: CENTER
        space: "{space}"
        color: ByLayer
        linetype: ByLayer
        start: "center - point(max(radius, group) + 3, 0, 0)"
        end: "center + point(max(radius, group) + 3, 0, 0)"
      - type: line
        layer: CENTER
        space: "{space}"
        color: ByLayer
        linetype: ByLayer
        start: "center - point(0, max(radius, group) + 3, 0)"
        end: "center + point(0, max(radius, group) + 3, 0)"
  # Not said: tilted circles, and circles that are concentric only in plan or only nearly.
  - for: selected
    where: 'type == "circle" && (abs(normal.z) < 1 || sum(type == "circle" && abs(center.x - outer.center.x) < 0.001 && abs(center.y - outer.center.y) < 0.001 && (distance(center, outer.center) > 0 || center.z != outer.center.z), selected) > 0)'
    open: true
