request: "Total the area of all hatches on layer L-TURF in model space, net of their islands, and print it as 'Turf: 12.34 m2' with two decimals (0.00 if there are none). The drawing is in millimetres; change nothing in it."
run: (c:turf)
mayChange: []
