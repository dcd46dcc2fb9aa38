rules:
  - each: "text[layer=A-LEVEL][space=Model]"
    where: "((content == text && text == trim(text) && isNumber(text) && matches(text, '*#`.#*') && !contains(lower(text), 'e')) || (matches(text, '±0`.0,±0`.00,±0`.000') && replace(lower(content), '%%p', '±') == text)) && abs((number(text) + input1)) > 0.0005"
    becomes: { text: "{number(text) + input1:.3}" }
    keeps: [position, height, rotation, layer]
  - each: "text[layer=A-LEVEL][space=Model]"
    where: "((content == text && text == trim(text) && isNumber(text) && matches(text, '*#`.#*') && !contains(lower(text), 'e')) || (matches(text, '±0`.0,±0`.00,±0`.000') && replace(lower(content), '%%p', '±') == text)) && abs((number(text) + input1)) < 0.0005"
    becomes: { content: "%%p0.000" }
    keeps: [position, height, rotation, layer]
  - each: "text[layer=A-LEVEL][space=Model]"
    where: "((content == text && text == trim(text) && isNumber(text) && matches(text, '*#`.#*') && !contains(lower(text), 'e')) || (matches(text, '±0`.0,±0`.00,±0`.000') && replace(lower(content), '%%p', '±') == text)) && abs((number(text) + input1)) == 0.0005"
    open: true
  # Numbers that may or may not be a level: 12, .5, 1e3, padded, underlined, ±0.050.
  - each: "text[layer=A-LEVEL][space=Model]"
    where: "!((content == text && text == trim(text) && isNumber(text) && matches(text, '*#`.#*') && !contains(lower(text), 'e')) || (matches(text, '±0`.0,±0`.00,±0`.000') && replace(lower(content), '%%p', '±') == text)) && isNumber(trim(replace(text, '±', '')))"
    open: true
  - { answer: 1, accepts: [-0.45, -3.6, 0.005, 3] }
