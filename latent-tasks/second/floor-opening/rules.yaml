rules:
  - adds:
      - { type: polyline, layer: S-HOLE, color: ByLayer, closed: true }
      - { type: line, layer: S-HOLE, color: ByLayer, times: 2 }
