request: "The 400x250 duct has become 500x250. Change that size wherever it appears in the text and mtext on layer M-DUCT-TEXT in model space. Some notes have a capital X; keep whichever they have. Other sizes and the rest of each note must stay as they are."
run: (c:ductsize)
mayChange:
  - { action: modify, select: "text[layer=M-DUCT-TEXT]" }
  - { action: modify, select: "mtext[layer=M-DUCT-TEXT]" }
