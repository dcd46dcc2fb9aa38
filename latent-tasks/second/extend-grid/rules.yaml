rules:
  - each: "line[layer=GRID][space=Model]"
    where: "length > 0"
    becomes:
      start: "start - (end - start) * (1200 / length)"
      end: "end + (end - start) * (1200 / length)"
    keeps: [layer, color, linetype, lineWeight, thickness]
