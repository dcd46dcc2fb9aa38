rules:
  - for: "circle[layer=HOLE][space=Model]"
    where: "sum(distance(center, outer.center) <= 0.001 && radius > outer.radius, 'circle[layer=HOLE][space=Model]') == 0"
    adds:
      - {
          type: line,
          layer: CENTER,
          space: Model,
          color: ByLayer,
          start: "center - point(radius + 3, 0, 0)",
          end: "center + point(radius + 3, 0, 0)",
        }
      - {
          type: line,
          layer: CENTER,
          space: Model,
          color: ByLayer,
          start: "center - point(0, radius + 3, 0)",
          end: "center + point(0, radius + 3, 0)",
        }
  # Judged in Lisp: a largest circle that is tilted, or that ties with another.
  - for: "circle[layer=HOLE][space=Model]"
    where: "sum(distance(center, outer.center) <= 0.001 && radius > outer.radius, 'circle[layer=HOLE][space=Model]') == 0 && (abs(normal.x) + abs(normal.y) > 0 || sum(distance(center, outer.center) <= 0.001 && radius == outer.radius, 'circle[layer=HOLE][space=Model]') > 1)"
    open: true
  # A chain of centres, each near the next, can be grouped in several ways.
  - for: "circle[layer=HOLE][space=Model]"
    where: "sum(distance(center, outer.center) <= 0.001, 'circle[layer=HOLE][space=Model]') > 1 && sum(distance(center, outer.center) > 0.001 && distance(center, outer.center) <= 0.002 && radius >= outer.radius, 'circle[layer=HOLE][space=Model]') > 0"
    open: true
