conditions: { locked-layer: require }
rules:
  # That a plain number becomes "" or "<>" is judged in Lisp.
  - each: dimension
    where: "!(content != '' && content != '.' && (replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(content, '0', ''), '1', ''), '2', ''), '3', ''), '4', ''), '5', ''), '6', ''), '7', ''), '8', ''), '9', '') == '' || replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(content, '0', ''), '1', ''), '2', ''), '3', ''), '4', ''), '5', ''), '6', ''), '7', ''), '8', ''), '9', '') == '.'))"
    keeps: [content]
  - each: layer
    keeps: [locked]
