(defun v:rules ()
  (vcheck "no entity is added" 0 (length (v:added "entity")))
  (vcheck "GRID is locked afterwards only if it was before"
    (length (v:old-select "layer[name=GRID][locked]")) (length (v:select "layer[name=GRID][locked]"))))
