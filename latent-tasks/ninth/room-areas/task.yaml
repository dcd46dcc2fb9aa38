request: "给模型空间 ROOM 图层上的每条闭合多段线（房间）标注面积：单行文字，正中对齐，字高 300，放在 ROOM-AREA 图层，对齐点要落在房间内部。图形单位是毫米，面积按平方米，固定两位小数，写成 S=14.35 这样。模型空间里该图层上以 S= 开头的旧单行文字先删掉，别的不要动。"
run: (c:roomarea)
mayChange:
  - { action: add, select: "text[layer=ROOM-AREA]" }
  - { action: add, select: "layer[name=ROOM-AREA]" }
  - { action: remove, select: "text[layer=ROOM-AREA]" }
