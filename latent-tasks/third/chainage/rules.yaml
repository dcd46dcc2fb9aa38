rules:
  - for: selected
    adds:
      type: text
      times: "floor((length + 0.000001) / 20) + 1"
      text: "K{floor((n - 1) / 50)}+{((n - 1) % 50) * 20:03}"
      layer: STATION
      height: 2.5
      rotation: 0
