request: "统计照明回路负荷：把模型空间里的 LIGHT 图块按 CIRCUIT 属性（WL1、WL2……，不分大小写）分组，写到 loads.txt，覆盖旧文件。每个回路一行“回路,灯数,总功率”，如 WL1,3,108.0：回路名大写，总功率是 WATT 属性之和，保留一位小数。按回路号从小到大排列，没填回路的灯不计。不要改图。"
run: (c:loads)
mayChange:
  - { action: add, select: "file[name=loads.txt]" }
