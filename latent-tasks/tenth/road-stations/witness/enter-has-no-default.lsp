;; Enter at the interval prompt gives nil and not 20, so the routine stops after the first station.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

;; want holds (text point degrees).
(defun v:setup ()
  (make-pline "ROAD" 0 '((0 0) (50 0)))
  (setq want '(("K0+000" (0 0) 90) ("K0+020" (20 0) 90) ("K0+040" (40 0) 90))))

(defun v:after (/ made e turn)
  (setq made (entities '((0 . "TEXT") (8 . "STATION"))))
  (vcheck "number of stations" (length want) (length made))
  (foreach item want
    (setq e (car (vl-member-if '(lambda (x) (= (dxf 1 x) (car item))) made))
          turn (* pi (/ (caddr item) 180.0)))
    (vcheck (car item) T (and e))
    (if e
      (progn
        (vnear "position" (xyz (cadr item)) (dxf 10 e) 1e-4)
        (vnear "height" 2.5 (dxf 40 e) 1e-9)
        (vnear "direction" (list (cos turn) (sin turn)) (list (cos (dxf 50 e)) (sin (dxf 50 e))) 1e-4)))))
