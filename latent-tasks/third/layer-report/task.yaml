request: Write layers.txt in the drawing's folder, replacing any earlier one, with one line for each layer that does not come from an xref, in any order. Each line is NAME;COLOUR;STATE, where COLOUR is the colour index and STATE is FROZEN if the layer is frozen, otherwise OFF if it is off, otherwise ON.
run: (c:layerreport)
mayChange:
  - { action: add, select: "file[name=*layers.txt]" }
  - { action: modify, select: "file[name=*layers.txt]" }
