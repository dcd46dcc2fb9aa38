request: 点选模型空间里的一条平面道路中心线（直线、圆弧或多段线，单位为米），从它的起点起沿线每隔 20 米画一根桩号短线，起点要画，终点恰为整桩时也要画。短线垂直于中心线，两侧各长 2；在短线位于前进方向左侧的那个端点插入桩号单行文字，格式如 K0+020、K1+240，字高 1.5，文字顺着短线朝外。短线和文字都放在 STATION 图层。
run: (c:chainage)
inputs: [{ select: "curve[layer=ROAD-CL]" }]
mayChange:
  - { action: add, select: "line[layer=STATION]" }
  - { action: add, select: "text[layer=STATION]" }
  - { action: add, select: "layer[name=STATION]" }
