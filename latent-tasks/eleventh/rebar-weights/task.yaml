request: "Write rebar.csv from the BARTAG blocks in model space, whose attributes are DIA (mm), QTY and LENGTH (mm, of one bar). Heading DIA,BARS,KG, then a row for each diameter, smallest first, with the number of bars and their weight to one decimal, at 0.00617 x DIA squared kg per metre. Skip tags where any of the three is not a positive number. Do not change the drawing."
run: (c:rebarcsv)
mayChange:
  - { action: add, select: "file[name=*.csv]" }
