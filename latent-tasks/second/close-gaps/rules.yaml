rules:
  - each: "polyline[dxfType=LWPOLYLINE][layer=PARCEL][space=Model][closed=false]"
    where: "vertexCount >= 4 && distance(points[0], points[vertexCount - 1]) <= 5.000000001"
    becomes: { closed: true }
    keeps:
      [
        points,
        vertexCount,
        bulges,
        widths,
        elevation,
        normal,
        thickness,
        layer,
        color,
        linetype,
        lineWeight,
        linetypeGeneration,
      ]
