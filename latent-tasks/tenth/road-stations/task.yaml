request: "图纸单位为米。点选一条道路中心线（多段线、直线、圆弧或样条曲线），再输入整数桩距（回车取 20）。从中心线起点开始，每隔一个桩距写一个单行文字桩号，格式如 K0+020、K1+240；终点恰好落在整桩上时也要写。文字放在 STATION 图层，字高 2.5，插入点在中心线上，文字方向垂直于该处切线、指向前进方向的左侧。"
run: (c:stations)
inputs: [{ "pick": "10,0" }, "20"]
mayChange:
  - { action: add, select: "text[layer=STATION]" }
  - { action: add, select: "layer[name=STATION]" }
