rules:
  # The file is judged in Lisp: `row` would split a circuit such as "1,3" into cells.
  - each: "insert[space=Model]"
    where: "attributes.CIRCUIT.length >= 0 && attributes.WATTS.length >= 0"
    keeps: [attributes.CIRCUIT, attributes.WATTS]
