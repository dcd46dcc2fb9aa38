rules:
  - for: "line[layer=P-*][space=Model],arc[layer=P-*][space=Model],polyline[layer=P-*][space=Model],polyline3d[layer=P-*][space=Model]"
    groupBy: ["upper(layer)"]
    order: ["upper(layer)"]
    lines: "{onLayer.name}: {sum(length, group) / 1000:.2} m"
