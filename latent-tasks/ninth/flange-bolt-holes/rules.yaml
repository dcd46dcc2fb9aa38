conditions: { rotated-ucs: require }
rules:
  # Where the holes lie is judged in Lisp, which knows a tilted UCS too.
  - adds:
      type: circle
      times: input3
      layer: HOLES
      color: ByLayer
      radius: input4 / 2
      check: "abs(distance(new.center, input1) - input2 / 2) < 0.00001"
  - { answer: 1, accepts: ["-40,25.5,30", "0,0"] }
  - { answer: 2, accepts: [152.4] }
  - { answer: 3, accepts: [3, 7, 16] }
  - { answer: 4, accepts: [6.6] }
