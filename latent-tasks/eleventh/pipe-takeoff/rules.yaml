rules:
  - for: "line[layer=P-*][space=Model],arc[layer=P-*][space=Model],polyline[layer=P-*][space=Model]"
    groupBy: [upper(layer)]
    lines: "{layer}: {sum(length, group) / 1000:.2} m"
