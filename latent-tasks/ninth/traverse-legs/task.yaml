request: I pick a traverse, drawn as a 2D or 3D polyline of straight legs, open or closed. Write legs.csv afresh with the heading LEG,BEARING,DISTANCE and a row for every leg, numbered from 1 in the order drawn. The bearing is the whole-circle bearing clockwise from grid north (world Y) to the nearest second, written like 047-05-09. The distance is horizontal, always with three decimals. Do not change the drawing.
run: (c:legs)
inputs: [{ select: "entity[layer=TRAVERSE]" }]
mayChange:
  - { action: add, select: "file[name=*.csv]" }
