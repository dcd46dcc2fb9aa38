rules:
  - adds: { type: polyline, layer: CUT, closed: true, width: 0 }
