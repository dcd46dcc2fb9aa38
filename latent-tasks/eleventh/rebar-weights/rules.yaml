rules:
  - for: "insert[name=BARTAG][space=Model]"
    where: >-
      isNumber(trim(attributes.DIA)) && isNumber(trim(attributes.QTY)) && isNumber(trim(attributes.LENGTH))
      && number(attributes.DIA) > 0 && number(attributes.QTY) > 0 && number(attributes.LENGTH) > 0
    groupBy: [number(attributes.DIA)]
    order: [number(attributes.DIA)]
    file: rebar.csv
    heading: [DIA, BARS, KG]
    row:
      - "{number(attributes.DIA)}"
      - "{sum(number(attributes.QTY), group)}"
      - "{sum(0.00617 * number(attributes.DIA) * number(attributes.DIA) * number(attributes.QTY) * number(attributes.LENGTH) / 1000, group):.1}"
