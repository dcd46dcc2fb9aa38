;; Under a rotated UCS the diagonals miss the rectangle.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-pline (layer flags points)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length points)) (cons 70 flags))
            (mapcar '(lambda (p) (list 10 (float (car p)) (float (cadr p)))) points))))

(defun has-point (p points) (vl-some '(lambda (q) (equal (xyz p) q 1e-6)) points))

(defun v:setup ()
  (make-pline "SLAB" 1 '((0 0) (6000 0) (6000 4000) (0 4000)))
  (command "_.UCS" "_Z" "90")
  (setq want '((-1000 1000) (-1000 2200) (-1800 2200) (-1800 1000))))

(defun v:after (/ frames lines e)
  (setq frames (entities '((0 . "*POLYLINE") (8 . "S-HOLE")))
        lines (entities '((0 . "LINE") (8 . "S-HOLE"))))
  (vcheck "one outline and two lines" '(1 2) (list (length frames) (length lines)))
  (foreach e (append frames lines) (vcheck "colour by layer" 256 (cond ((dxf 62 e)) (256))))
  (foreach e (append frames lines) (vcheck "in the current space" (getvar "CTAB") (dxf 410 e)))
  (if (setq e (car frames))
    (progn
      (vcheck "closed" 1 (logand 1 (dxf 70 e)))
      (vnear "area" 960000.0 (vlax-curve-getarea e) 1e-3)
      (foreach p want
        (vcheck "corner" T (has-point p (mapcar '(lambda (u) (vlax-curve-getpointatparam e u)) '(0 1 2 3)))))))
  (foreach pair (list (list (car want) (caddr want)) (list (cadr want) (cadddr want)))
    (vcheck "diagonal" T
            (vl-some '(lambda (e / ends)
                        (setq ends (list (dxf 10 e) (dxf 11 e)))
                        (and (has-point (car pair) ends) (has-point (cadr pair) ends)))
                     lines))))
