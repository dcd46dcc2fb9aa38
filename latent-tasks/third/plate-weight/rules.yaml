rules:
  - prints: "TOTAL={sum(area, 'polyline[layer=PLATE][space=Model][closed],circle[layer=PLATE][space=Model]') * input1 * 7850 / 1e9:.2} kg"
