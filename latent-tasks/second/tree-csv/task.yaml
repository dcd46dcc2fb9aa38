request: Write trees.csv in the drawing's folder, replacing any old one, with the header NO,SPECIES,X,Y and one row for each TREE block in model space, in rising order of its NO attribute (a whole number). SPECIES is the attribute of that name, and X and Y are the world coordinates of the insertion point with exactly two decimals.
run: (c:treecsv)
mayChange:
  - { action: add, select: "file[name=*.csv]" }
