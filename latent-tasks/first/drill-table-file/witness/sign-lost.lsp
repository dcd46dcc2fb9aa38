;; The sign is dropped, so holes left of or below the origin are mirrored.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-circle (layer c r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz c)) (cons 40 (float r)))))

(defun csv-path () (strcat (getvar "DWGPREFIX") "holes.csv"))

(defun csv-lines (/ f s found)
  (if (setq f (open (csv-path) "r"))
    (progn (while (setq s (read-line f)) (setq found (cons s found))) (close f)))
  (reverse found))

(defun v:setup ()
  (make-circle "DRILL" '(-25 10) 4) (setq want '("-25.000,10.000,8.000")))

(defun v:after ()
  (vcheck "holes.csv" (cons "X,Y,DIA" want) (csv-lines)))
