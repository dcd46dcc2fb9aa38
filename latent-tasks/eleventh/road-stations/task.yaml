request: "点选模型空间中的道路中线（单位为米），再输入整数桩距（直接回车为 20）。从中线起点开始，沿线每个整桩处（终点恰为整桩时也算）画一条长 4、以中线为中点并与中线垂直的短线，在短线位于前进方向左侧的端点处写单行文字桩号，格式如 K0+020，字高 2，文字方向沿短线朝外。短线和文字都放在 STATION 图层。"
run: (c:stations)
inputs: [{ "select": "polyline[layer=CL]" }, "25"]
mayChange:
  - { action: add, select: "line[layer=STATION]" }
  - { action: add, select: "text[layer=STATION]" }
  - { action: add, select: "layer[name=STATION]" }
