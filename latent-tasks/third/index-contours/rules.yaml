rules:
  - each: "polyline[layer=CONTOUR][space=Model]"
    where: "abs(elevation - 5 * round(elevation / 5)) <= 0.001000001"
    becomes: { layer: CONTOUR-INDEX }
    keeps: [points, bulges, closed, elevation, width, color, linetype, lineWeight]
