request: "建筑标高整体调整：提示我输入高差（米，可正可负），把模型空间 A-LEVEL 图层上内容只是一个标高数值的单行文字（如 3.600、+3.600、-0.450、%%p0.000）都加上这个高差。结果保留三位小数，正数不带加号，零写成 %%p0.000。其他文字不要动。"
run: (c:levels)
inputs: ["0.45"]
mayChange:
  - { action: modify, select: "text[layer=A-LEVEL]", props: [text] }
