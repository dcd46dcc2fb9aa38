rules:
  - for: selected
    adds:
      times: 'floor((length + 0.000001) / (input2 == "" ? 20 : input2)) + 1'
      type: text
      layer: STATION
      space: "{space}"
      height: 2.5
      text: 'K{floor(((n - 1) * (input2 == "" ? 20 : input2)) / 1000):.0}+{((n - 1) * (input2 == "" ? 20 : input2)) % 1000:03}'
      position: 'along(it, min(((n - 1) * (input2 == "" ? 20 : input2)), length))'
      position.z: 'along(it, min(((n - 1) * (input2 == "" ? 20 : input2)), length)).z'
      # Tangent + 90 degrees. At a corner: either tangent, or anything between them.
      check: 'abs(((new.rotation - 90) - (closed && ((n - 1) * (input2 == "" ? 20 : input2)) >= length ? angle(along(it, 0), along(it, 0.001)) : angle(along(it, min(((n - 1) * (input2 == "" ? 20 : input2)), length - 0.001)), along(it, min(((n - 1) * (input2 == "" ? 20 : input2)) + 0.001, length)))) + 1260) % 360 - 180) + abs(((new.rotation - 90) - angle(along(it, max(min(((n - 1) * (input2 == "" ? 20 : input2)), length) - 0.001, 0)), along(it, max(min(((n - 1) * (input2 == "" ? 20 : input2)), length), 0.001))) + 1260) % 360 - 180) < abs(((closed && ((n - 1) * (input2 == "" ? 20 : input2)) >= length ? angle(along(it, 0), along(it, 0.001)) : angle(along(it, min(((n - 1) * (input2 == "" ? 20 : input2)), length - 0.001)), along(it, min(((n - 1) * (input2 == "" ? 20 : input2)) + 0.001, length)))) - angle(along(it, max(min(((n - 1) * (input2 == "" ? 20 : input2)), length) - 0.001, 0)), along(it, max(min(((n - 1) * (input2 == "" ? 20 : input2)), length), 0.001))) + 1260) % 360 - 180) + 0.2'
  # Not said: slope or plan distance on a sloping line; an end a hair short of a station.
  - for: selected
    where: 'length - planLength > 0.00001 || floor((length + 0.001) / (input2 == "" ? 20 : input2)) != floor((length + 0.000001) / (input2 == "" ? 20 : input2))'
    open: true
  - { answer: 2, accepts: ["", 25, 7] }
