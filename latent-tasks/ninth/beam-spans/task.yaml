request: "Label every beam (the lines on layer S-BEAM in model space) with its plan length to the nearest millimetre, like L=6000. Use single-line text 250 high on layer S-BEAM-TEXT, parallel to the beam and readable from the bottom or the right of the world plan, with its bottom centre 100 off the middle of the beam on the upper side as it is read."
run: (c:beamspans)
mayChange:
  - { action: add, select: "text[layer=S-BEAM-TEXT]" }
  - { action: add, select: "layer[name=S-BEAM-TEXT]" }
