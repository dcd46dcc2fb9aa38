rules:
  - each: "polyline[layer=BUSBAR][space=Model][dxfType=LWPOLYLINE],polyline[layer=BUSBAR][space=Model][dxf:70<8],polyline[layer=BUSBAR][space=Model][dxf:70>=128][dxf:70<136]"
    becomes: { width: 50 }
    keeps:
      [
        points,
        bulges,
        closed,
        elevation,
        normal,
        thickness,
        layer,
        color,
        linetype,
        linetypeScale,
        lineWeight,
        linetypeGeneration,
      ]
