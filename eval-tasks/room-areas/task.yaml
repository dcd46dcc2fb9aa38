request: 图形单位是毫米。在图层“房间”的每条闭合多段线的外包矩形中心写出面积，如“12.34m2”，保留两位小数；用左对齐的单行文字，字高 300，放在图层“面积”上。
run: (c:fjmj)
mayChange:
  - { action: add, select: "text[layer=面积]" }
  - { action: add, select: "layer[name=面积]" }
rules:
  - for: "polyline[layer=房间][closed][space=Model]"
    where: area > 0
    adds: { type: text, layer: 面积, height: 300, position: middle, text: "{area / 1e6:.2}m2" }
