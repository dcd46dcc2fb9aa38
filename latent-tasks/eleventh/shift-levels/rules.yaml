conditions: { locked-layer: require }
rules:
  # Open: padded or exponent numbers, other spellings of zero, and a result half way to zero.
  - each: "insert[name=LEVEL][space=Model]"
    where: >-
      (isNumber(trim(attributes.ELEV)) && (trim(attributes.ELEV) != attributes.ELEV || contains(lower(attributes.ELEV), 'e')))
      || (!(isNumber(attributes.ELEV) || attributes.ELEV == '±0.000' || lower(attributes.ELEV) == '%%p0.000') && matches(lower(trim(attributes.ELEV)), '±0*,%%p0*') && number(attributes.ELEV) == 0)
      || ((isNumber(attributes.ELEV) || attributes.ELEV == '±0.000' || lower(attributes.ELEV) == '%%p0.000') && abs(((attributes.ELEV == '±0.000' || lower(attributes.ELEV) == '%%p0.000' ? 0 : number(attributes.ELEV)) + input1)) == 0.0005)
    open: true
  - each: "insert[name=LEVEL][space=Model]"
    where: "(isNumber(attributes.ELEV) || attributes.ELEV == '±0.000' || lower(attributes.ELEV) == '%%p0.000') && abs(((attributes.ELEV == '±0.000' || lower(attributes.ELEV) == '%%p0.000' ? 0 : number(attributes.ELEV)) + input1)) > 0.0005"
    becomes:
      {
        attributes.ELEV: "{((attributes.ELEV == '±0.000' || lower(attributes.ELEV) == '%%p0.000' ? 0 : number(attributes.ELEV)) + input1):.3}",
      }
  - each: "insert[name=LEVEL][space=Model]"
    where: "(isNumber(attributes.ELEV) || attributes.ELEV == '±0.000' || lower(attributes.ELEV) == '%%p0.000') && abs(((attributes.ELEV == '±0.000' || lower(attributes.ELEV) == '%%p0.000' ? 0 : number(attributes.ELEV)) + input1)) < 0.0005"
    becomes: { attributes.ELEV: "±0.000" }
  - { answer: 1, accepts: [-0.45, -0.125, -3, 2] }
