request: "框选一批对象，给其中的直径标注加配合代号：紧跟在测量值后面加上“ H7”（前面带一个空格），测量值仍要用 <> 保持自动更新，标注里原有的前后文字都保留。文字里已经有 H7 的、文字被整个手工改写（不含 <>）的，以及其他类型的标注，都不要改。"
run: (c:fith7)
inputs: [{ "select": "entity[layer=DIM]" }]
mayChange:
  - { action: modify, select: "dimension", props: [text] }
