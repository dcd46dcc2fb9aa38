request: 'The planting plan is in millimetres. For the turf order, add up the areas of the closed 2D polylines, circles and full ellipses on layer L-LAWN in model space, and print one line such as "Lawn: 128.40 m2, areas: 3", in square metres with two decimals. With none, print "Lawn: 0.00 m2, areas: 0". Change nothing.'
run: (c:lawn)
mayChange: []
