request: Ask for a prefix and put it in front of the ADDR attribute of every SMOKE block in model space. Skip addresses that are empty or that already start with exactly that prefix.
run: (c:prefixaddr)
inputs: ["L2-"]
mayChange:
  - { action: modify, select: "insert", props: [attributes] }
