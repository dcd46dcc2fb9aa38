request: "模型空间 STORM 图层上的每条直线是一段雨水管，两端 Z 值为管底标高（米）。写出 storm.csv（已有则覆盖），表头为 LENGTH,UP,DOWN,SLOPE，每段管一行：平面长度（两位小数）、较高端标高、较低端标高（均为三位小数）、坡度（千分数，一位小数）。各行按平面长度从长到短排列。平面长度为零的跌水竖管不列入。不要改动图形。"
run: (c:stormtable)
mayChange:
  - { action: add, select: "file[name=storm.csv]" }
