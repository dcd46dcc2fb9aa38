rules:
  - for: "line[layer=STORM][space=Model]"
    where: "planLength > 0"
    order: [-planLength]
    file: storm.csv
    heading: [LENGTH, UP, DOWN, SLOPE]
    row:
      [
        "{planLength:.2}",
        "{max(start.z, end.z):.3}",
        "{min(start.z, end.z):.3}",
        "{abs(start.z - end.z) / planLength * 1000:.1}",
      ]
