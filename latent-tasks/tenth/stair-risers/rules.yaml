conditions: { rotated-ucs: require }
# Layer 0 is only a subject that every drawing has once, because `where` needs a selector.
rules:
  # Judged in plan: the request does not give a level.
  - for: "layer[name=0]"
    where: "input4 >= 2"
    adds:
      type: line
      times: input4
      layer: A-STAIR
      color: ByLayer
      length: input3
      planLength: input3
      check: "abs(new.midpoint.x - input1.x - (input2.x - input1.x) * (n - 1) / (input4 - 1)) < 0.001 && abs(new.midpoint.y - input1.y - (input2.y - input1.y) * (n - 1) / (input4 - 1)) < 0.001 && abs(cos(angle(new.start, new.end) - angle(input1, input2))) < 0.00001"
  # One riser cannot be both first and last.
  - for: "layer[name=0]"
    where: "input4 < 2"
    open: true
  - { answer: 2, accepts: ["2500,4000", "1000,-500", "-1500,1200"] }
  - { answer: 3, accepts: [950.5] }
  - { answer: 4, accepts: [2, 14] }
