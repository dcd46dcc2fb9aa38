request: 'For each layer whose name starts with P-, print the total true length of its lines, arcs and polylines in model space, one layer to a line, like "P-CW: 12.50 m". The drawing is in millimetres; give metres to two decimals. Leave out layers with no such objects, and change nothing.'
run: (c:pipetotals)
mayChange: []
