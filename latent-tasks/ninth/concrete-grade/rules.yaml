rules:
  # The wording is judged in Lisp.
  - each: "text"
    keeps: [position, rotation, alignment, oblique, style, layer, color]
  - each: "text"
    where: "alignment != 'Aligned' && alignment != 'Fit'"
    keeps: [height, widthFactor]
  - each: "mtext"
    keeps: [position, rotation, height, width, attachment, style, lineSpacing, backgroundFill, layer, color]
