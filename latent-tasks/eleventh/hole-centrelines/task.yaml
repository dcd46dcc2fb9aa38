request: "给模型空间 HOLE 图层上的每个圆画水平、竖直两条中心线，与圆在同一平面内，两端各伸出圆周 3。同心圆（圆心相距不超过 0.001）只按最大的圆画一组。中心线放在 CENTER 图层，颜色随层。"
run: (c:centrelines)
mayChange:
  - { action: add, select: "line[layer=CENTER]" }
  - { action: add, select: "layer[name=CENTER]" }
