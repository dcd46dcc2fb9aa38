request: 模型空间 PLATE 图层上的每条闭合多段线和每个圆各是一块钢板（单位 mm）。提示输入板厚（mm），按密度 7850 kg/m³ 算出总重，在命令行输出“TOTAL=数值 kg”，固定保留两位小数，不改动图形。
run: (c:plateweight)
inputs: ["10"]
mayChange: []
