conditions: { rotated-ucs: require }
rules:
  # Layer 0 only stands in as the one subject that `where` needs.
  # One riser, or a flight with no direction in plan, is not covered by the request.
  - for: "layer[name=0]"
    where: "input4 < 2 || (input1.x == input2.x && input1.y == input2.y)"
    open: true
  - for: "layer[name=0]"
    where: "input4 >= 2 && (input1.x != input2.x || input1.y != input2.y)"
    adds:
      type: line
      layer: A-STAIR
      color: ByLayer
      times: input4
      # In plan only: the request does not give the height.
      check: >-
        abs(new.midpoint.x - (input1 + (input2 - input1) * ((n - 1) / (input4 - 1))).x) < 0.001
        && abs(new.midpoint.y - (input1 + (input2 - input1) * ((n - 1) / (input4 - 1))).y) < 0.001
        && abs(new.length - input3) < 0.001 && new.start.z == new.end.z
        && cos(angle(new.start, new.end) - angle(input1, input2)) == 0
  - { answer: 2, accepts: ["1000,5000", "-1400,300"] }
  - { answer: 3, accepts: [912.5, 1201] }
  - { answer: 4, accepts: [2, 8] }
