(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun make-circle (layer c r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz c)) (cons 40 (float r)))))

(defun make-block (name tags / y)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if tags 2 0)) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 0.5)))
  (setq y 0.0)
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") (list 10 0.0 (setq y (- y 5.0)) 0.0) '(40 . 2.5) '(1 . "-") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

(defun same-set (label wanted got)
  (vcheck (strcat label ": count") (length wanted) (length got))
  (foreach item wanted
    (vcheck (strcat label ": " (vl-princ-to-string item)) T (vl-some '(lambda (g) (equal item g 1e-4)) got))))

(defun planted (c d) (expect (list (xyz c) d d d 0.0 "L-TREE" (if tagged 1 0))))

(defun tree (c d) (make-circle "L-TREE" c (/ d 2.0)) (planted c d))

(defun v:setup ()
  (make-block "TREE" nil) (tree '(0 0) 3000.0) (tree '(8000 2000) 4500.0)
  (make-circle "L-POND" '(0 9000) 2000) (make-line "L-TREE" '(0 -4000) '(9000 -4000)))

(defun v:after ()
  (same-set "trees" want
    (mapcar '(lambda (e) (list (trans (dxf 10 e) e 0) (dxf 41 e) (dxf 42 e) (dxf 43 e) (dxf 50 e) (dxf 8 e) (cond ((dxf 66 e)) (0))))
            (select '((0 . "INSERT") (2 . "TREE")))))
  (vcheck "circles left on L-TREE" (cond (kept) (0)) (length (select '((0 . "CIRCLE") (8 . "L-TREE"))))))
