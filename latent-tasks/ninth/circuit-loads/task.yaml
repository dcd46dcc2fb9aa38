request: 'Total the connected load of each circuit. Every block in model space that has CIRCUIT and WATTS attributes is a load; WATTS is a plain number. Write loads.txt afresh with a line for each circuit in alphabetical order, like "L1 = 144 W", the total rounded to a whole watt. Circuit names are the same whatever their case or the spaces round them, and are written in capitals; a blank one goes under UNASSIGNED. Leave the drawing alone.'
run: (c:loads)
mayChange:
  - { action: add, select: "file[name=*.txt]" }
