rules:
  - prints: "Beds: {count('polyline[closed][layer=BEDS][space=Model],circle[layer=BEDS][space=Model]')}"
  - prints: "Area: {sum(area, 'polyline[closed][layer=BEDS][space=Model],circle[layer=BEDS][space=Model]') / 1e6:.2} m2"
  - prints: "Bags: {ceil(sum(area, 'polyline[closed][layer=BEDS][space=Model],circle[layer=BEDS][space=Model]') * input1 / 5e7 - 1e-9):.0}"
  - { answer: 1, accepts: [50, 100, 62.5] }
