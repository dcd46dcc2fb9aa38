request: 'The planting plan is in millimetres. Ask for the mulch depth in millimetres, add up the areas of the beds (closed polylines and circles on layer BEDS in model space; beds never overlap), and print "Beds: N", "Area: A m2" with two decimals, and "Bags: B", the number of whole 50-litre bags that I must buy. Do not change the drawing.'
run: (c:mulch)
inputs: ["75"]
mayChange: []
