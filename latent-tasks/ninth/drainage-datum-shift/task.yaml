request: The site datum has changed. Ask for the shift in metres (up or down) and add it to every invert and cover level in the single-line TEXT on layer DRAIN-TEXT in model space. A level is the word IL or CL, one space and a number, such as "IL 12.345" or "CL -0.250", anywhere in the text. Write the new levels with three decimals and leave the rest of the wording as it is.
run: (c:datumshift)
inputs: ["0.125"]
mayChange:
  - { action: modify, select: "text[layer=DRAIN-TEXT]", props: [text] }
