request: "The site benchmark was wrong. Ask me for a correction in metres, up or down, and add it to every spot level in model space: that is each single-line text on layer LEVELS that holds a number and nothing else. Write the new levels with three decimals, and leave the notes on that layer as they are. The layer may be locked; if so it must stay locked afterwards."
run: (c:datum)
inputs: ["0.125"]
mayChange:
  - { action: modify, select: "text[layer=LEVELS]", props: [text] }
