request: "给模型空间里的 PILE 块重新编桩号，写入 NO 属性：按世界坐标从上到下逐排、每排从左到右，编为 P01、P02……（至少两位数字）。插入点比本排最高的桩低不超过 100 的算同一排。其他属性不动。"
run: (c:pileno)
mayChange:
  - { action: modify, select: "insert", props: [attributes] }
