(defun v:rules (/ old)
  (setq old (v:old-select "layer"))
  (foreach e old
    (foreach p '("locked" "frozen" "on" "plot" "color")
      (vcheck (strcat "图层 " (v:old-prop e "name") " 的 " p " 保持原样") (v:old-prop e p) (v:prop e p))))
  (if (not (v:old-select "layer[name=PUB_DIM]"))
    (if (or (v:old-select "dimension") (v:select "layer[name=PUB_DIM]"))
      (vcheck "新建的 PUB_DIM 为绿色" 1 (length (v:select "layer[name=PUB_DIM][color=3]"))))))
