request: 'Print a pipe take-off on the command line. For each layer whose name starts with P- and that has lines, arcs or polylines in model space, give their total true length in metres to one decimal place, a line for each layer in alphabetical order, like "P-CW: 12.5 m". The drawing is in millimetres. Change nothing.'
run: (c:pipetotals)
mayChange: []
