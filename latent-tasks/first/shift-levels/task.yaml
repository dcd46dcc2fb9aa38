request: "输入一个高差（米，可为负），把模型空间“标高”图层上内容为纯数字（可带 +、- 或 %%p 前缀）的单行文字都加上这个高差。结果保留三位小数，正数不带加号，零写成 %%p0.000；其他文字不要动。"
run: (c:shiftlevels)
inputs: ["0.125"]
mayChange:
  - { action: modify, select: "text[layer=标高]", props: [text] }
