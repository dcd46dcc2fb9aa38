request: 'Some sprinkler heads have been pasted on top of each other. Where SPRINKLER blocks in model space have insertion points within 1 mm of each other in 3D, keep the one that was drawn first and erase the rest, whatever their layers. Then print "Erased: N".'
run: (c:doubles)
mayChange:
  - { action: remove, select: "insert[name=SPRINKLER]" }
