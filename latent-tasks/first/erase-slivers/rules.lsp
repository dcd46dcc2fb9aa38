(defun v:rules (/ n)
  (vcheck "no entity is added" 0 (length (v:added "entity")))
  (setq n (- (length (v:old-select "entity")) (length (v:select "entity"))))
  (vcheck "prints the exact count" T
    (wcmatch (strcat (v:output) " ") (strcat "*Erased " (itoa n) "[~0-9]*"))))
