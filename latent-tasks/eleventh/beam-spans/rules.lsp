;; One open subject lets the YAML accept any added text, so bound them here.
(defun v:rules ()
  (vcheck "at most one label to a beam" T
          (<= (length (v:added "text")) (length (v:old-select "line[layer=S-BEAM][space=Model]")))))
