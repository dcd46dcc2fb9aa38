request: "Read pickup.csv, which has a heading line and then rows of point name, northing, easting, level and code (no quoted fields). For each row put a POINT in model space at those world coordinates, and a single-line text 0.5 high with the point name at the same place, both on layer SV-<code>. An empty level means 0. Ignore blank lines and spaces around fields. Create missing layers in green, and leave existing layers as they are."
run: (c:pickup)
mayChange:
  - { action: add, select: "point[layer=SV-*]" }
  - { action: add, select: "text[layer=SV-*]" }
  - { action: add, select: "layer[name=SV-*]" }
