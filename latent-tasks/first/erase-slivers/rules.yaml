rules:
  - each: "line[space=Model],arc[space=Model],polyline[space=Model]"
    where: "length < input1 && count('layer[name={layer}][locked]') == 0"
    removed: true
    prints: "Erased {total}"
  - each: layer
    keeps: [locked, on, frozen]
