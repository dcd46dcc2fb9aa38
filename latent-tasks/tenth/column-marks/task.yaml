request: "把模型空间里所有 COLUMN 图块的 NO 属性重新编号为 KZ1、KZ2……顺序按世界坐标：从上到下逐行，每行从左到右。插入点 Y 相差不超过 100 的算同一行（行距都在 1000 以上）。别的不要动。"
run: (c:colmarks)
mayChange:
  - { action: modify, select: "insert[name=COLUMN][space=Model]", props: [attributes] }
