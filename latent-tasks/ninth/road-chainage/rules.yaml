conditions: { rotated-ucs: require }
rules:
  # The heading is taken just before and just after each station. At a corner, either or any between will do.
  - for: selected
    adds:
      - type: line
        times: "floor((length + 0.000001) / 20) + 1"
        layer: STATION
        space: Model
        length: 4
        check: >-
          distance(new.midpoint, along(it, min(20 * (n - 1), length))) < 0.0001
          && abs(new.start.z - new.end.z) < 0.0001
          && min(cos(angle(new.start, new.end) - angle(along(it, max(min(20 * (n - 1), length) - 0.001, 0)), along(it, max(min(20 * (n - 1), length), 0.001)))), cos(angle(new.start, new.end) - (min(20 * (n - 1), length) > length - 0.001 && distance(along(it, 0), along(it, length)) == 0 ? angle(along(it, 0), along(it, 0.001)) : angle(along(it, min(min(20 * (n - 1), length), length - 0.001)), along(it, min(min(20 * (n - 1), length) + 0.001, length)))))) < 0.001 && max(cos(angle(new.start, new.end) - angle(along(it, max(min(20 * (n - 1), length) - 0.001, 0)), along(it, max(min(20 * (n - 1), length), 0.001)))), cos(angle(new.start, new.end) - (min(20 * (n - 1), length) > length - 0.001 && distance(along(it, 0), along(it, length)) == 0 ? angle(along(it, 0), along(it, 0.001)) : angle(along(it, min(min(20 * (n - 1), length), length - 0.001)), along(it, min(min(20 * (n - 1), length) + 0.001, length)))))) > -0.001
      - type: text
        times: "floor((length + 0.000001) / 20) + 1"
        layer: STATION
        space: Model
        text: "K{floor((n - 1) / 50):.0}+{(20 * (n - 1)) % 1000:03}"
        height: 1.5
        normal: "point(0, 0, 1)"
        check: >-
          distance(new.position, polar(along(it, min(20 * (n - 1), length)), new.rotation, 2)) < 0.001
          && endsWith(new.alignment, 'Left') && !new.backward
          && sin(new.rotation - angle(along(it, max(min(20 * (n - 1), length) - 0.001, 0)), along(it, max(min(20 * (n - 1), length), 0.001)))) + sin(new.rotation - (min(20 * (n - 1), length) > length - 0.001 && distance(along(it, 0), along(it, length)) == 0 ? angle(along(it, 0), along(it, 0.001)) : angle(along(it, min(min(20 * (n - 1), length), length - 0.001)), along(it, min(min(20 * (n - 1), length) + 0.001, length))))) > 0
          && min(cos(new.rotation - angle(along(it, max(min(20 * (n - 1), length) - 0.001, 0)), along(it, max(min(20 * (n - 1), length), 0.001)))), cos(new.rotation - (min(20 * (n - 1), length) > length - 0.001 && distance(along(it, 0), along(it, length)) == 0 ? angle(along(it, 0), along(it, 0.001)) : angle(along(it, min(min(20 * (n - 1), length), length - 0.001)), along(it, min(min(20 * (n - 1), length) + 0.001, length)))))) < 0.001 && max(cos(new.rotation - angle(along(it, max(min(20 * (n - 1), length) - 0.001, 0)), along(it, max(min(20 * (n - 1), length), 0.001)))), cos(new.rotation - (min(20 * (n - 1), length) > length - 0.001 && distance(along(it, 0), along(it, length)) == 0 ? angle(along(it, 0), along(it, 0.001)) : angle(along(it, min(min(20 * (n - 1), length), length - 0.001)), along(it, min(min(20 * (n - 1), length) + 0.001, length)))))) > -0.001
