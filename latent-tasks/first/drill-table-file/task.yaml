request: "Write holes.csv in the drawing's folder, replacing any old one, with the header X,Y,DIA and one row for each circle on layer DRILL in model space: world X and Y of its centre and its diameter, each to three decimals. Sort the rows by diameter, then X, then Y, all ascending."
run: (c:drilltable)
mayChange:
  - { action: add, select: "file[name=*holes.csv]" }
  - { action: modify, select: "file[name=*holes.csv]" }
