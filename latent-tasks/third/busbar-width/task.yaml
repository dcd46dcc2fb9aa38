request: 把模型空间 BUSBAR 图层上所有二维多段线的全局宽度改为 50，形状和其他特性不变；图层若锁定也要改，改完保持锁定。
run: (c:buswidth)
mayChange:
  - { action: modify, select: "polyline[layer=BUSBAR]" }
