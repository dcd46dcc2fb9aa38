request: "整栋楼的标高要调整：提示输入调整值（米，可正可负），加到模型空间每个 LEVEL 块的 ELEV 属性上。结果固定三位小数，正数不带加号，零写成 %%p0.000。原值可以带 +、- 或正负号；不是单纯数字的属性值保持原样。"
run: (c:shiftlevels)
inputs: ["0.15"]
mayChange:
  - { action: modify, select: "insert", props: [attributes] }
