request: "点选一条闭合的多段线（新建建筑的轮廓），把模型空间里插入点在平面上落在轮廓以内的树木图块全部删除，锁定图层上的也要删。树木图块指块名以 TREE 开头的图块（不分大小写）。插入点在轮廓以外的树和其他对象都不要动。"
run: (c:cleartrees)
inputs: [{ "pick": "20,0" }]
mayChange:
  - { action: remove, select: "insert[name=TREE*]" }
