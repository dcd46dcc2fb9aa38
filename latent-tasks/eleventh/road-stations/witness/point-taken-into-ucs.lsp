;; The station point is converted to the UCS but drawn as a world point, so under a moved UCS the marks leave the road.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun joins (e a b)
  (or (and (equal (dxf 10 e) (xyz a) 1e-4) (equal (dxf 11 e) (xyz b) 1e-4))
      (and (equal (dxf 10 e) (xyz b) 1e-4) (equal (dxf 11 e) (xyz a) 1e-4))))

;; Each wanted item is (name point heading-in-degrees).
(defun v:after (/ ticks labels across left right)
  (setq ticks (select '((0 . "LINE") (8 . "STATION"))) labels (select '((0 . "TEXT") (8 . "STATION"))))
  (vcheck "短线数" (length want) (length ticks))
  (vcheck "桩号数" (length want) (length labels))
  (foreach w want
    (setq across (* pi (/ (+ (caddr w) 90.0) 180)) left (polar (xyz (cadr w)) across 2.0) right (polar (xyz (cadr w)) across -2.0))
    (vcheck (strcat (car w) " 短线") T (vl-some '(lambda (e) (joins e left right)) ticks))
    (vcheck (strcat (car w) " 文字") T
            (vl-some '(lambda (e) (and (= (dxf 1 e) (car w)) (equal (dxf 10 e) left 1e-4) (equal (dxf 40 e) 2.0 1e-6)
                                       (equal (cos (- (dxf 50 e) across)) 1.0 1e-8)))
                     labels))))

(defun v:setup ()
  (make-pline "CL" 0 '((0 0) (30 0)))
  (command "_.UCS" "_O" "100,50,0")
  (setq want '(("K0+000" (0 0) 0) ("K0+025" (25 0) 0))))
