rules:
  - adds: { type: line, layer: STAIR, times: input4 }
