# That each tick is square to the road, and each text at its left end and pointing outward, is judged in Lisp.
rules:
  - for: selected
    adds:
      - type: line
        layer: STATION
        space: Model
        times: 'floor((length + 1e-6) / (input2 == "" ? 20 : input2)) + 1'
        length: 4
        check: 'distance(new.midpoint, along(it, min(((n - 1) * (input2 == "" ? 20 : input2)), length))) < 0.0001'
      - type: text
        layer: STATION
        space: Model
        times: 'floor((length + 1e-6) / (input2 == "" ? 20 : input2)) + 1'
        height: 2
        text: 'K{floor(((n - 1) * (input2 == "" ? 20 : input2)) / 1000):.0}+{((n - 1) * (input2 == "" ? 20 : input2)) % 1000:03}'
        check: 'abs(distance(new.position, along(it, min(((n - 1) * (input2 == "" ? 20 : input2)), length))) - 2) < 0.0001'
  # The request does not say whether a sloping centreline is measured in plan.
  - for: selected
    where: "length != planLength"
    open: true
  - { answer: 2, accepts: ["", 7, 50, 1000] }
