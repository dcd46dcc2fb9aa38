request: Label every POINT on layer SPOT in model space with its level (its world Z), always with two decimals. Each label is a left-justified TEXT in model space on layer SPOT-TEXT, 0.5 high, reading along world X, inserted 0.3 east and 0.3 north of the point and at its level. The TEXT already on SPOT-TEXT in model space is from the last run, so erase it first; leave everything else.
run: (c:spotlabels)
mayChange:
  - { action: add, select: "text[layer=SPOT-TEXT]" }
  - { action: remove, select: "text[layer=SPOT-TEXT]" }
  - { action: add, select: "layer[name=SPOT-TEXT]" }
