;; A UCS point is stored as a world point, so under a moved UCS the holes land elsewhere.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun same-set (label wanted got)
  (vcheck (strcat label ": count") (length wanted) (length got))
  (foreach item wanted
    (vcheck (strcat label ": " (vl-princ-to-string item)) T (vl-some '(lambda (g) (equal item g 1e-4)) got))))

(defun ring (c n tab / i)
  (setq i -1)
  (repeat n (expect (list (polar (xyz c) (/ (* 2 pi (setq i (1+ i))) n) 100.0) 9.0 tab))))

(defun v:setup ()
  (command "_.UCS" "_Origin" "_non" '(3000.0 2000.0 0.0)) (ring '(3500 2300) 8 "Model"))

(defun v:after ()
  (same-set "holes" want (mapcar '(lambda (e) (list (trans (dxf 10 e) e 0) (dxf 40 e) (dxf 410 e))) (select '((0 . "CIRCLE") (8 . "HOLES"))))))
