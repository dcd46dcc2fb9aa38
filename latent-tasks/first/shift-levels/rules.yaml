rules:
  # Only these may change. rules.lsp judges their text.
  - each: "text[layer=标高][space=Model]"
    where: "isNumber(replace(text, '±', ''))"
    becomes: { layer: "{layer}" }
    keeps: [position, height, rotation, alignment, style, color]
