request: "把模型空间 COLU 图层上的每个圆和每条闭合的二维多段线各自做一个 SOLID 实体填充，填充与轮廓同标高，放在 COLU-HATCH 图层（没有就新建），颜色随层。轮廓线保留，不闭合的不填。"
run: (c:fillcolumns)
mayChange:
  - { action: add, select: "hatch[layer=COLU-HATCH]" }
  - { action: add, select: "layer[name=COLU-HATCH]" }
