request: 零件图出图前，把模型空间和所有布局里被手工改写成纯数字（只有数字，最多带一个小数点，如 50、12.5）的标注文字恢复为实测值，各种标注都算，锁定图层上的也要改。带 <> 的，或者带任何其他字符的（如 M10、2x45%%d、30 H7）保持原样。图块里的标注不用管。
run: (c:truedims)
mayChange:
  - { action: modify, select: "dimension", props: [text] }
