rules:
  - for: "circle[layer=COLU][space=Model],polyline[closed][layer=COLU][space=Model]"
    where: "count('polyline[handle={handle}][dxf:70>=8][dxf:70<128],polyline[handle={handle}][dxf:70>=136]') == 0"
    keeps: [layer, color, area, low, high]
    adds:
      type: hatch
      layer: COLU-HATCH
      space: Model
      solid: true
      color: ByLayer
      covers: it
      check: "abs(new.middle.z - middle.z) < 0.0001"
