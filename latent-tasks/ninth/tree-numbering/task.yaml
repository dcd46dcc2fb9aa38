request: 给模型空间里所有 TREE 图块重新编号，写入属性 NO：按插入点的世界坐标从西到东排，X 相同的从南到北排，编号为 T01、T02……（不足两位补零，过了 99 接着写 T100）。图层锁定的树也要编，别的属性和别的图块不要动。
run: (c:treeno)
mayChange:
  - { action: modify, select: "insert[name=TREE]", props: [attributes] }
