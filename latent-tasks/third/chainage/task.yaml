request: 点选一条道路中线（直线、圆弧或多段线，单位 m），从它的起点开始每隔 20 m 标一个桩号，含起点，终点恰为整桩时也标，格式如 K0+000、K1+020。桩号为单行文字，放在 STATION 图层，字高 2.5，在世界坐标系中水平，左下插入点落在中线的桩位上。
run: (c:chainage)
inputs: [{ pick: "10,0" }]
mayChange:
  - { action: add, select: "text[layer=STATION]" }
  - { action: add, select: "layer[name=STATION]" }
