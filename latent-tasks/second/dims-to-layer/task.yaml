request: 把模型空间和所有布局里的尺寸标注（不含引线，也不含块内的）全部移到 PUB_DIM 图层，颜色改为随层，锁定图层上的也要改，但各图层的状态最后保持原样。PUB_DIM 不存在就新建为绿色。
run: (c:dimlayer)
mayChange:
  - { action: modify, select: "dimension", props: [layer, color] }
  - { action: add, select: "layer[name=PUB_DIM]" }
