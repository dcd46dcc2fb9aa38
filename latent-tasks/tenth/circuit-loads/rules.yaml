rules:
  - for: "insert[name=LIGHT][space=Model]"
    where: 'trim(attributes.CIRCUIT) != ""'
    groupBy: ["upper(trim(attributes.CIRCUIT))"]
    order: ["number(attributes.CIRCUIT)"]
    file: loads.txt
    row:
      [
        "{upper(trim(attributes.CIRCUIT))},{sum(1, group):.0},{sum(trim(attributes.WATT) == '' ? 0 : number(attributes.WATT), group):.1}",
      ]
