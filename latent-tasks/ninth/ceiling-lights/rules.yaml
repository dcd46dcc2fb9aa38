conditions: { rotated-ucs: require, missing-blocks: require }
rules:
  - adds:
      type: insert
      times: "count('block[name=LIGHT]') > 0 ? input3 * input4 : 0"
      name: LIGHT
      layer: E-LITE
      rotation: ucsAngle
      xScale: 1
      yScale: 1
      zScale: 1
      position: >-
        input1
        + point(cos(ucsAngle), sin(ucsAngle), 0)
        * (((input2.x - input1.x) * cos(ucsAngle) + (input2.y - input1.y) * sin(ucsAngle)) * ((n - 1) % input3 + 0.5) / input3)
        + point(-sin(ucsAngle), cos(ucsAngle), 0)
        * (((input2.y - input1.y) * cos(ucsAngle) - (input2.x - input1.x) * sin(ucsAngle)) * (floor((n - 1) / input3) + 0.5) / input4)
      check: "input1.z != input2.z || new.position.z == input1.z"
  - { answer: 1, accepts: ["9500,8500"] }
  - { answer: 2, accepts: ["-4000,6000", "7000,-1500"] }
  - { answer: 3, accepts: [1, 7] }
  - { answer: 4, accepts: [1, 5] }
