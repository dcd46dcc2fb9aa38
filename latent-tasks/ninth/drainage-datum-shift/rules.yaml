rules:
  # The new levels, and the wording round them, are judged in Lisp.
  - each: "text[layer=DRAIN-TEXT][space=Model]"
    where: "!contains(upper(content), 'IL ') && !contains(upper(content), 'CL ')"
    keeps: [content]
  - each: "text[layer=DRAIN-TEXT][space!=Model]"
    keeps: [content]
  - { answer: 1, accepts: [-0.35, 2, -15.5] }
