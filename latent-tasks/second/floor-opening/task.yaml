request: 点取两个对角点，画一个楼板洞口符号：一条各边平行于当前 UCS 坐标轴的闭合矩形多段线，再加两条对角直线。全部放在 S-HOLE 图层（没有就新建），颜色随层。
run: (c:hole)
inputs: ["1000,1000", "2200,1800"]
mayChange:
  - { action: add, select: "polyline[layer=S-HOLE]" }
  - { action: add, select: "line[layer=S-HOLE]" }
  - { action: add, select: "layer[name=S-HOLE]" }
