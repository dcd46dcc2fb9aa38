rules:
  - for: layer
    where: "!contains(name, '|')"
    file: layers.txt
    row: ["{name}", "{abs(colorIndex)}", "{frozen ? 'FROZEN' : (on ? 'ON' : 'OFF')}"]
