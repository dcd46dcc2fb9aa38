;; The area is formatted in the current length units, so with fractional units it is no decimal number.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-circle (layer p r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r)))))

(defun v:after ()
  (foreach line want
    (vcheck line T (and (vl-string-search (strcat line "\n") (strcat (v:output) "\n"))))))

(defun v:setup ()
  (make-circle "BEDS" '(0 0) 1000)
  (setvar "LUNITS" 5)
  (setq want '("Beds: 1" "Area: 3.14 m2" "Bags: 5")))
