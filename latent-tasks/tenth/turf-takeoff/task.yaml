request: 'I need the turf quantity. The drawing is in millimetres. Add up the closed outlines (polylines, circles, ellipses and splines) in model space on all layers whose names begin with L-LAWN, and print one line like "Turf: 3 areas, 45.50 m2", with two decimals, even when there are none. Open outlines do not count. Change nothing.'
run: (c:turf)
mayChange: []
