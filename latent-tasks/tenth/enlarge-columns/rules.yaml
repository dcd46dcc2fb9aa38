rules:
  - each: "polyline[layer=S-COLS][space=Model][closed]"
    where: "vertexCount == 4 && abs(distance(points[0], points[1]) - 400) < 0.00001 && abs(distance(points[1], points[2]) - 400) < 0.00001 && abs(distance(points[2], points[3]) - 400) < 0.00001 && abs(distance(points[3], points[0]) - 400) < 0.00001 && abs(distance(points[0], points[2]) - distance(points[1], points[3])) < 0.00001 && abs(length - 1600) < 0.0001 && abs(area - 160000) < 0.1"
    becomes: { area: 250000, length: 2000 }
    keeps: [middle, closed, width, widths, thickness, layer, color, linetype, lineWeight]
  # Not exactly 400: the result has a tolerance too, so enlarge-columns.rules.lsp judges these.
  - each: "polyline[layer=S-COLS][space=Model][closed]"
    where: "vertexCount == 4 && abs(length - 1600) <= 4.1 && abs(area - 160000) <= 810 && abs(distance(points[0], points[1]) - 400) <= 0.501 && abs(distance(points[1], points[2]) - 400) <= 0.501 && abs(distance(points[2], points[3]) - 400) <= 0.501 && abs(distance(points[3], points[0]) - 400) <= 0.501 && abs(distance(points[0], points[2]) - 565.6854) <= 1.5 && abs(distance(points[1], points[3]) - 565.6854) <= 1.5 && !(vertexCount == 4 && abs(distance(points[0], points[1]) - 400) < 0.00001 && abs(distance(points[1], points[2]) - 400) < 0.00001 && abs(distance(points[2], points[3]) - 400) < 0.00001 && abs(distance(points[3], points[0]) - 400) < 0.00001 && abs(distance(points[0], points[2]) - distance(points[1], points[3])) < 0.00001 && abs(length - 1600) < 0.0001 && abs(area - 160000) < 0.1)"
    open: true
  # A square drawn with spare vertices.
  - each: "polyline[layer=S-COLS][space=Model][closed]"
    where: "vertexCount > 4 && abs(length - 1600) <= 2 && abs(area - length * length / 16) <= 10"
    open: true
