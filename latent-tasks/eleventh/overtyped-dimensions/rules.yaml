conditions: { locked-layer: require }
rules:
  - each: dimension
    where: "isNumber(text)"
    becomes: { text: "", layer: DIM-CHECK }
    keeps: [kind, measurement, start, end, position, rotation, style, color, linetype, lineWeight]
  # Arguably just a number: padded, formatted, with an exponent or a decimal comma, or an inch fraction.
  - each: dimension
    where: "(isNumber(trim(text)) && (content != trim(text) || contains(upper(text), 'E'))) || (contains(text, ',') && isNumber(replace(text, ',', '.'))) || matches(text, '[1357]/[248],# [1357]/[248]')"
    open: true
  - each: layer
    keeps: [locked, frozen, "on"]
