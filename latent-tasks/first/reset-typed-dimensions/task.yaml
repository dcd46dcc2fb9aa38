request: "Find every dimension in model space and on the layouts whose text has been typed over so that it no longer contains the measurement (<>), even on locked layers. Restore its measured value and make the dimension red so I can review it; dimensions that only add words around <> stay as they are."
run: (c:truedims)
mayChange:
  - { action: modify, select: "dimension", props: [text, color] }
