(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-point (layer p) (entmakex (list '(0 . "POINT") (cons 8 layer) (cons 10 (xyz p)))))

(defun stays (layer p) (setq kept (cons (make-point layer p) kept)))

(defun goes (p) (setq gone (cons (make-point "TOPO" p) gone)))

(defun v:after ()
  (foreach e kept (vcheck "a point that stays" T (and (entget e))))
  (foreach e gone (vcheck "a duplicate is erased" nil (and (entget e))))
  (vcheck "points left" (length kept) (length (entities '((0 . "POINT")))))
  (vcheck "the report" (strcat "Erased " (itoa (length gone))) (vl-string-trim " \r\n" (v:output))))

(defun v:setup ()
  (stays "TOPO" '(100 200 15.2))
  (stays "TOPO" '(110 204 15.6))
  (stays "TOPO" '(110.05 204 15.6))
  (stays "CONTROL" '(100 200 15.2))
  (goes '(100 200 15.2))
  (goes '(110.002 204.001 15.6)))
