rules:
  # Notes with the size beside digits, or spelt another way, are judged place by place in Lisp.
  - each: "text[layer=M-DUCT-TEXT][space=Model],mtext[layer=M-DUCT-TEXT][space=Model]"
    where: "matches(text, '*#400?250*,*#?400?250*,*400?250#*,*400?250?#*') || (matches(text, '*400*250*') && matches(replace(replace(text, '400x250', ''), '400X250', ''), '*400*250*'))"
    open: true
  - each: "text[layer=M-DUCT-TEXT][space=Model],mtext[layer=M-DUCT-TEXT][space=Model]"
    becomes: { text: "{replace(replace(text, '400x250', '500x250'), '400X250', '500X250')}" }
    keeps: [position, height, rotation, style, layer, color]
