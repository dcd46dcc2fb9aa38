conditions: { rotated-ucs: require }
rules:
  - for: "polyline[layer=A-VOID][space=Model]"
    where: "distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount == 5 : closed && vertexCount == 4"
    adds:
      - { type: line, layer: A-VOID-X, space: Model, start: "points[0]", end: "points[2]" }
      - { type: line, layer: A-VOID-X, space: Model, start: "points[1]", end: "points[3]" }
  # Open: ends that all but meet.
  - for: "polyline[layer=A-VOID][space=Model]"
    where: "(vertexCount == 4 && closed || vertexCount == 5) && distance(points[0], points[vertexCount - 1]) > 0 && distance(points[0], points[vertexCount - 1]) < 0.1"
    open: true
  # Open: four corners, but a curved side.
  - for: "polyline[layer=A-VOID][space=Model]"
    where: "(distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount == 5 : closed && vertexCount == 4) && (bulges[0] != 0 || bulges[1] != 0 || bulges[2] != 0 || bulges[3] != 0)"
    open: true
  # Open: a vertex that is no corner (repeated, or along a side), so that vertices and corners count differently.
  - for: "polyline[layer=A-VOID][space=Model]"
    where: "(closed || distance(points[0], points[vertexCount - 1]) == 0) && (distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1) >= 3 && ((distance(points[(distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1)], points[0]) < 0.01 || distance(points[0], points[1]) < 0.01 || abs(sin(angle(points[(distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1)], points[0]) - angle(points[0], points[1]))) < 0.0001) || (distance(points[(distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1) - 1], points[(distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1)]) < 0.01 || distance(points[(distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1)], points[0]) < 0.01 || abs(sin(angle(points[(distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1) - 1], points[(distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1)]) - angle(points[(distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1)], points[0]))) < 0.0001))"
    open: true
  - for: "polyline[layer=A-VOID][space=Model]"
    where: "(closed || distance(points[0], points[vertexCount - 1]) == 0) && (distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1) >= 3 && vertexCount > 2 && (distance(points[0], points[1]) < 0.01 || distance(points[1], points[2]) < 0.01 || abs(sin(angle(points[0], points[1]) - angle(points[1], points[2]))) < 0.0001)"
    open: true
  - for: "polyline[layer=A-VOID][space=Model]"
    where: "(closed || distance(points[0], points[vertexCount - 1]) == 0) && (distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1) >= 3 && vertexCount > 3 && (distance(points[1], points[2]) < 0.01 || distance(points[2], points[3]) < 0.01 || abs(sin(angle(points[1], points[2]) - angle(points[2], points[3]))) < 0.0001)"
    open: true
  - for: "polyline[layer=A-VOID][space=Model]"
    where: "(closed || distance(points[0], points[vertexCount - 1]) == 0) && (distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1) >= 3 && vertexCount > 4 && (distance(points[2], points[3]) < 0.01 || distance(points[3], points[4]) < 0.01 || abs(sin(angle(points[2], points[3]) - angle(points[3], points[4]))) < 0.0001)"
    open: true
  - for: "polyline[layer=A-VOID][space=Model]"
    where: "(closed || distance(points[0], points[vertexCount - 1]) == 0) && (distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1) >= 3 && vertexCount > 5 && (distance(points[3], points[4]) < 0.01 || distance(points[4], points[5]) < 0.01 || abs(sin(angle(points[3], points[4]) - angle(points[4], points[5]))) < 0.0001)"
    open: true
  - for: "polyline[layer=A-VOID][space=Model]"
    where: "(closed || distance(points[0], points[vertexCount - 1]) == 0) && (distance(points[0], points[vertexCount - 1]) == 0 ? vertexCount - 2 : vertexCount - 1) >= 3 && vertexCount > 6 && (distance(points[4], points[5]) < 0.01 || distance(points[5], points[6]) < 0.01 || abs(sin(angle(points[4], points[5]) - angle(points[5], points[6]))) < 0.0001)"
    open: true
