request: Let me select objects and type a circuit name, then write that name exactly as typed into the CIRCUIT attribute of each selected LIGHT block. Leave other blocks, other attributes and blocks on locked layers alone.
run: (c:circuit)
inputs: [{ select: "insert[layer=E-LITE]" }, "", "L1-07"]
mayChange:
  - { action: modify, select: "insert[layer=E-LITE]", props: [attributes] }
