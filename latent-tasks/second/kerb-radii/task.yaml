request: Label every ARC on layer KERB in model space with its radius, as R=7.50 (always two decimals). Use horizontal single-line text 0.5 high on layer KERB-TEXT, middle-centre justified on the midpoint of the arc.
run: (c:kerbrad)
mayChange:
  - { action: add, select: "text[layer=KERB-TEXT]" }
  - { action: add, select: "layer[name=KERB-TEXT]" }
