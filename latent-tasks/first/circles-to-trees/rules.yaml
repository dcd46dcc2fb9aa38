rules:
  - each: "circle[layer=L-TREE][space=Model]"
    where: "count('block[name=TREE]') > 0"
    removed: true
    adds:
      type: insert
      name: TREE
      layer: "{layer}"
      space: Model
      position: center
      position.z: center.z
      rotation: 0
      xScale: radius * 2
      yScale: radius * 2
      zScale: radius * 2
