request: 'Some sprinkler heads were pasted twice. Among the blocks on layer F-SPRK in model space, erase each one whose insertion point is within 10 (in 3D) of an older head of the same block that is being kept, and print "N erased".'
run: (c:sprkdup)
mayChange:
  - { action: remove, select: "insert[layer=F-SPRK]" }
