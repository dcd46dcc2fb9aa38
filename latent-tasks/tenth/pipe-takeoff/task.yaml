request: 'Take off the pipework. For each layer whose name starts with P- and that has lines, arcs or polylines in model space, print one line such as "P-CWS: 12.30 m" with their total true length, risers included, in metres to two decimals. List the layers alphabetically. The drawing is in millimetres; do not change it.'
run: (c:pipes)
mayChange: []
