(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun same-set (label wanted got)
  (vcheck (strcat label ": count") (length wanted) (length got))
  (foreach item wanted
    (vcheck (strcat label ": " (vl-princ-to-string item)) T (vl-some '(lambda (g) (equal item g 1e-4)) got))))

(defun sides (points)
  (mapcar '(lambda (a b) (expect (list (xyz a) (xyz b) 800.0))) points (cdr points)))

(defun left-offset (a b p) (* (distance a p) (sin (- (angle a p) (angle a b)))))

(defun v:setup ()
  (make-pline "LOT" 1 (box 0 0 20000 12000)) (sides (append (box 0 0 20000 12000) '((0 0))))
  (make-pline "LOT" 0 '((30000 0) (34000 3000 0.5) (40000 3000))) (sides '((30000 0) (34000 3000)))
  (make-pline "ROAD" 0 '((0 -5000) (40000 -5000))))

(defun v:after ()
  (same-set "dimensions" want
    (mapcar '(lambda (e) (list (dxf 13 e) (dxf 14 e) (left-offset (dxf 13 e) (dxf 14 e) (dxf 10 e))))
            (select '((0 . "DIMENSION") (8 . "LOT-DIM"))))))
