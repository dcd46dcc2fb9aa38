request: "给模型空间里 S-PILE 图层上的每个圆（桩）编号 P1、P2……：按世界坐标从上到下逐排编，每排从左到右，圆心 Y 相差不超过 50 的算同一排。编号用单行文字，字高 250，正中对齐在圆心，放在 S-PILE-NO 图层。模型空间里该图层上原有的文字先删掉，别的东西不要动。"
run: (c:pileno)
mayChange:
  - { action: add, select: "text[layer=S-PILE-NO]" }
  - { action: add, select: "layer[name=S-PILE-NO]" }
  - { action: remove, select: "text[layer=S-PILE-NO]" }
  - { action: remove, select: "mtext[layer=S-PILE-NO]" }
