request: "The 400 x 400 columns are now 500 x 500. Resize each closed polyline on layer S-COLS in model space that is a 400 square (to within 0.5) about its own centre, keeping its angle, level and line width. Leave columns of other sizes and shapes alone."
run: (c:bigcols)
mayChange:
  - { action: modify, select: "polyline[layer=S-COLS]" }
