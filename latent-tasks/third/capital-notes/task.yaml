request: Put all text and mtext on layer SPEC into capitals, in model space and on every layout. Keep the mtext formatting, and leave attributes and text inside blocks alone.
run: (c:capitals)
mayChange:
  - { action: modify, select: "text[layer=SPEC]" }
  - { action: modify, select: "mtext[layer=SPEC]" }
