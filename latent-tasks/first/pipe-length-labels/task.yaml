request: "给模型空间 PIPE 图层上的每条直线标注实长（三维长度，图形单位为毫米，标注成米并保留两位小数，如 L=3.25m）。用字高 250 的单行文字，放在 PIPE-TXT 图层，以“中下”对正于直线中点，方向沿直线的平面走向且不倒置（转角大于 -90°、不超过 90°）。"
run: (c:pipelabel)
mayChange:
  - { action: add, select: "text[layer=PIPE-TXT]" }
  - { action: add, select: "layer[name=PIPE-TXT]" }
