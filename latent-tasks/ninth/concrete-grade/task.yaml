request: "The concrete has gone up a grade. Change C30 to C35 wherever it stands in text, mtext and block attribute values, in the model and on all layouts, but not where it is part of a longer mark such as C300 or PC30. Keep all formatting, and leave block definitions alone."
run: (c:regrade)
mayChange:
  - { action: modify, select: "text" }
  - { action: modify, select: "mtext" }
  - { action: modify, select: "insert", props: [attributes] }
