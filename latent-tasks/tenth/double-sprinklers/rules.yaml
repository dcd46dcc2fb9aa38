# Which head of a stack stays, and the printed count, are in double-sprinklers.rules.lsp.
conditions: { frozen-layer: require }
rules:
  - each: "insert[name=SPRINKLER][space=Model]"
    where: "sum(distance(position, outer.position) <= 1, 'insert[name=SPRINKLER][space=Model]') == 1"
    keeps: [position, layer]
  - each: "insert[name=SPRINKLER][space!=Model]"
    keeps: [position, layer]
