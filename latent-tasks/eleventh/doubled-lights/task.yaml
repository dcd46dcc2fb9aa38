request: 'Some light fittings got pasted on top of themselves. Among the blocks on layer E-LIGHT in model space, erase the doubles so that one of each is left, and print "N doubles erased". A double has the same block name, rotation and scale factors, and an insertion point within 1 mm, height included.'
run: (c:undouble)
mayChange:
  - { action: remove, select: "insert[layer=E-LIGHT]" }
