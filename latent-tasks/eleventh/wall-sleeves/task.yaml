request: "In model space, wherever a pipe (a line on P-PIPE) crosses or meets a wall centre line (a line on S-WALL-CL) seen in plan, draw a sleeve: a circle of diameter 150 on layer P-SLEEVE at Z=0. One sleeve to a spot, so none where that layer already has a circle centred within 1 mm in plan."
run: (c:sleeves)
mayChange:
  - { action: add, select: "circle[layer=P-SLEEVE]" }
  - { action: add, select: "layer[name=P-SLEEVE]" }
