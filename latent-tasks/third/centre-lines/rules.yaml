rules:
  - for: selected
    where: "type == 'circle'"
    adds:
      - {
          type: line,
          layer: CL,
          color: ByLayer,
          linetype: ByLayer,
          start: "center - point(radius + 3, 0, 0)",
          end: "center + point(radius + 3, 0, 0)",
        }
      - {
          type: line,
          layer: CL,
          color: ByLayer,
          linetype: ByLayer,
          start: "center - point(0, radius + 3, 0)",
          end: "center + point(0, radius + 3, 0)",
        }
