rules:
  - each: "text[layer=SPEC],mtext[layer=SPEC]"
    becomes: { text: "{upper(text)}" }
    keeps: [position, height, rotation, style, layer, color]
