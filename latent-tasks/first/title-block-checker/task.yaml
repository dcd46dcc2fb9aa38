request: "Ask me for the checker's name and put it, exactly as typed, in the CHECKED attribute of every A1-TITLE block on all the paper-space layouts. Leave any copies in model space alone, and change nothing if I just press Enter."
run: (c:checkedby)
inputs: ["JMK"]
mayChange:
  - { action: modify, select: "insert[name=A1-TITLE]", props: [attributes] }
