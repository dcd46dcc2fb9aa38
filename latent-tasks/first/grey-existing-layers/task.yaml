request: "Set every layer whose name starts with EX- to colour index 8 and lock it. Leave each one on, off, frozen or thawed as it is, and do not touch other layers or any objects."
run: (c:greyex)
mayChange:
  - { action: modify, select: "layer[name=EX-*]", props: [color, colorIndex, locked] }
