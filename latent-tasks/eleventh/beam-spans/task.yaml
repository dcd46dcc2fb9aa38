request: "Label every beam (the lines on S-BEAM in model space, drawn in mm) with its span in plan in metres to two decimals, like L=6.00. Use text 200 high on layer S-BEAM-TEXT, running along the beam and centred on it, its baseline 100 above the beam as you read it. It must read from the bottom of the world plan, or from the right for beams that run straight up the plan."
run: (c:spans)
mayChange:
  - { action: add, select: "text[layer=S-BEAM-TEXT]" }
  - { action: add, select: "layer[name=S-BEAM-TEXT]" }
