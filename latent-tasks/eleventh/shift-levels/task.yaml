request: "提示输入一个高差（米，可正可负），把模型空间里所有 LEVEL 块的 ELEV 属性值加上这个高差，锁定图层上的也要改。结果保留三位小数，正数不带加号，零写成 %%p0.000。原值里的 ±0.000 或 %%p0.000 就是零；不是纯数字的值（如 H+0.900）不要动。"
run: (c:shiftlevels)
inputs: ["0.125"]
mayChange:
  - { action: modify, select: "insert[name=LEVEL]", props: [attributes] }
