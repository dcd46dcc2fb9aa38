conditions: { missing-blocks: require, rotated-ucs: require }
rules:
  - each: "circle[layer=L-SKETCH][space=Model]"
    where: "count('block[name=SHRUB]') > 0"
    removed: true
  - for: "circle[layer=L-SKETCH][space=Model]"
    where: "count('block[name=SHRUB]') > 0"
    adds:
      type: insert
      name: SHRUB
      layer: L-SHRUB
      space: Model
      position: center
      position.z: center.z
      rotation: 0
      normal: "point(0, 0, 1)"
      xScale: radius * 2
      yScale: radius * 2
      zScale: radius * 2
