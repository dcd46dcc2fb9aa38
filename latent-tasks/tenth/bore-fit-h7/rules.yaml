rules:
  - each: selected
    where: 'type == "dimension" && kind == "diameter" && !contains(text, "H7") && (content == "" || contains(content, "<>"))'
    becomes:
      content: '{content == "" ? "<> H7" : replace(content, "<>", "<> H7")}'
    keeps: [measurement, layer, style]
  # Not said: a lower-case h7, an H7 that is only a format code, more than one <>.
  - each: selected
    where: 'type == "dimension" && kind == "diameter" && contains(content, "<>") && !contains(text, "H7") && (contains(upper(content), "H7") || content.length - replace(content, "<>", "").length > 2)'
    open: true
