request: 'Write a drill list for the workshop to drills.txt, replacing any old one. Take the circles on layer HOLES in model space, group them by diameter rounded to 0.01, and write one line for each size, smallest first, like "4 x 6.60". End with a line like "Total 7" giving the number of holes. Do not change the drawing.'
run: (c:drills)
mayChange:
  - { action: add, select: "file[name=drills.txt]" }
