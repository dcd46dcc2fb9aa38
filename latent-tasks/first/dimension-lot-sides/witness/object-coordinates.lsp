;; A polyline with a reversed normal is dimensioned at its mirror image.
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

(defun sides (points)
  (mapcar '(lambda (a b) (expect (list (xyz a) (xyz b) 800.0))) points (cdr points)))

(defun left-offset (a b p) (* (distance a p) (sin (- (angle a p) (angle a b)))))

(defun v:setup ()
  (entmake '((0 . "LWPOLYLINE") (100 . "AcDbEntity") (8 . "LOT") (100 . "AcDbPolyline") (90 . 2) (70 . 0) (10 1000.0 0.0) (10 5000.0 3000.0) (210 0.0 0.0 -1.0))) (sides '((-1000 0) (-5000 3000))))

(defun v:after ()
  (same-set "dimensions" want
    (mapcar '(lambda (e) (list (dxf 13 e) (dxf 14 e) (left-offset (dxf 13 e) (dxf 14 e) (dxf 10 e))))
            (select '((0 . "DIMENSION") (8 . "LOT-DIM"))))))
