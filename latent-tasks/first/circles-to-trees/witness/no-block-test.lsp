;; Without the block the routine ends in an automation error instead of saying so.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-circle (layer c r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz c)) (cons 40 (float r)))))

(defun same-set (label wanted got)
  (vcheck (strcat label ": count") (length wanted) (length got))
  (foreach item wanted
    (vcheck (strcat label ": " (vl-princ-to-string item)) T (vl-some '(lambda (g) (equal item g 1e-4)) got))))

(defun planted (c d) (expect (list (xyz c) d d d 0.0 "L-TREE" (if tagged 1 0))))

(defun tree (c d) (make-circle "L-TREE" c (/ d 2.0)) (planted c d))

(defun v:setup ()
  (make-circle "L-TREE" '(0 0) 1500) (setq kept 1))

(defun v:after ()
  (same-set "trees" want
    (mapcar '(lambda (e) (list (trans (dxf 10 e) e 0) (dxf 41 e) (dxf 42 e) (dxf 43 e) (dxf 50 e) (dxf 8 e) (cond ((dxf 66 e)) (0))))
            (select '((0 . "INSERT") (2 . "TREE")))))
  (vcheck "circles left on L-TREE" (cond (kept) (0)) (length (select '((0 . "CIRCLE") (8 . "L-TREE"))))))
