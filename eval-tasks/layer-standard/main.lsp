(defun c:stdlayers (/ entry layer)
  (foreach entry '(("A-WALL" . 1) ("A-DOOR" . 3) ("A-TEXT" . 2))
    (if (setq layer (tblobjname "LAYER" (car entry)))
      (entmod (subst (cons 62 (* (cdr entry) (if (minusp (cdr (assoc 62 (entget layer)))) -1 1))) ; Negative is off.
                     (assoc 62 (entget layer))
                     (entget layer)))
      (entmake (list '(0 . "LAYER") '(100 . "AcDbSymbolTableRecord") '(100 . "AcDbLayerTableRecord")
                     (cons 2 (car entry)) '(70 . 0) (cons 62 (cdr entry))))))
  (princ))
