rules:
  - for: "insert[name=TREE][space=Model]"
    order: ["number(attributes.NO)"]
    file: trees.csv
    heading: ["NO", SPECIES, X, "Y"]
    row: ["{attributes.NO}", "{attributes.SPECIES}", "{position.x:.2}", "{position.y:.2}"]
