request: "Fill in the DEPTH attribute of every MH block in model space: the cover level CL minus the lowest of its invert levels (the attributes IL1, IL2, IL3 and so on), to two decimals. Ignore inverts that hold no number. If the cover has no number, or none of the inverts has, leave that manhole as it is."
run: (c:mhdepth)
mayChange:
  - { action: modify, select: "insert[name=MH]", props: [attributes] }
