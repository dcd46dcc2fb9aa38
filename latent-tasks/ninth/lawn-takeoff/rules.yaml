rules:
  # Layer 0 is only a subject that every drawing has once. Group 70 leaves out 3D polylines and meshes.
  - for: "layer[name=0]"
    lines: "Lawn: {(sum(area, 'polyline[layer=L-LAWN][space=Model][closed][dxf:70<8],polyline[layer=L-LAWN][space=Model][closed][dxf:70>=128][dxf:70<136],circle[layer=L-LAWN][space=Model]') + sum(distance(start, end) == 0 ? area : 0, 'ellipse[layer=L-LAWN][space=Model]')) / 1e6:.2} m2, areas: {count('polyline[layer=L-LAWN][space=Model][closed][dxf:70<8],polyline[layer=L-LAWN][space=Model][closed][dxf:70>=128][dxf:70<136],circle[layer=L-LAWN][space=Model]') + sum(distance(start, end) == 0, 'ellipse[layer=L-LAWN][space=Model]'):.0}"
