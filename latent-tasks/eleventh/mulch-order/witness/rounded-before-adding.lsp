;; Each bed is rounded before it is added, so many small tree pits give a wrong total.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-circle (layer p r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r)))))

(defun v:after ()
  (foreach line want
    (vcheck line T (and (vl-string-search (strcat line "\n") (strcat (v:output) "\n"))))))

(defun v:setup ()
  (foreach x '(0 2000 4000 6000 8000 10000) (make-circle "BEDS" (list x 0) 500))
  (setq want '("Beds: 6" "Area: 4.71 m2" "Bags: 8")))
