request: 依次点取两个圆心并输入槽宽，在当前 UCS 平面内画一个腰形孔（两端为半圆的一条闭合多段线，线宽为 0），放在 CUT 图层上，图层不存在就新建。
run: (c:slot)
inputs: ["100,50", "180,50", "20"]
mayChange:
  - { action: add, select: "polyline[layer=CUT]" }
  - { action: add, select: "layer[name=CUT]" }
