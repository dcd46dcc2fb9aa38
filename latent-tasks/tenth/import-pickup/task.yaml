request: "Import the field pick-up from points.csv. Its columns are point name, northing, easting, level and code, in world coordinates, and it may or may not have a heading. For each shot put a POINT in model space on layer SURVEY, and at the same place a text 0.5 high with the point's name on layer SURVEY-NO. A shot with no level goes at Z 0."
run: (c:pickup)
mayChange:
  - { action: add, select: "point[layer=SURVEY]" }
  - { action: add, select: "text[layer=SURVEY-NO]" }
  - { action: add, select: "layer[name=SURVEY,SURVEY-NO]" }
