;; A round swatch in the legend on a layout is counted as a bed.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-circle (layer p r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r)))))

(defun v:after ()
  (foreach line want
    (vcheck line T (and (vl-string-search (strcat line "\n") (strcat (v:output) "\n"))))))

(defun v:setup ()
  (make-circle "BEDS" '(0 0) 1000)
  (entmake '((0 . "CIRCLE") (67 . 1) (410 . "Layout1") (8 . "BEDS") (10 250.0 40.0 0.0) (40 . 4.0)))
  (setq want '("Beds: 1" "Area: 3.14 m2" "Bags: 5")))
