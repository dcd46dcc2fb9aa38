rules:
  - each: "dimension"
    becomes: { layer: PUB_DIM, color: ByLayer }
    keeps: [measurement, text, style, textPosition, linetype, lineWeight]
