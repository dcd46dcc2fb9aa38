request: "Label each line on layer S-BEAM in model space with its plan length to the nearest millimetre. Use single-line text 250 high on layer S-SPAN, at Z 0, parallel to the beam and readable from the bottom or the right of the plan, with its bottom centre 100 above the midpoint as the text reads. First erase the single-line text that is already on S-SPAN in model space."
run: (c:spans)
mayChange:
  - { action: add, select: "text[layer=S-SPAN]" }
  - { action: remove, select: "text[layer=S-SPAN]" }
  - { action: add, select: "layer[name=S-SPAN]" }
