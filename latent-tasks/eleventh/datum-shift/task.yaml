request: "The site datum has changed. Ask for the correction in metres (up or down) and add it to the LEVEL attribute of every SPOT block in model space, locked layers included, writing three decimals. Leave a LEVEL that is not just a number as it is, and do not move anything."
run: (c:datum)
inputs: ["0.125"]
mayChange:
  - { action: modify, select: "insert[name=SPOT]", props: [attributes] }
