request: "模型空间里 A-VOID 图层上的多段线是楼板洞口。给每个闭合的四边形洞口画两条对角线（直线，连接对角顶点），画在模型空间的 A-VOID-X 图层上。没设闭合但首尾重合的也算闭合；不闭合的、不是四个角点的不要画。"
run: (c:voidcross)
mayChange:
  - { action: add, select: "line[layer=A-VOID-X]" }
  - { action: add, select: "layer[name=A-VOID-X]" }
