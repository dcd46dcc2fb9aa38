;; On a curved segment the ticks are square to the chord, not to the road.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun world (e) (trans (dxf 10 e) e 0))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

;; A station at p, where the road heads that many degrees from world X.
(defun expect (s p degrees) (setq want (cons (list s (xyz p) (* pi (/ (+ degrees 90) 180.0))) want)))

(defun v:after (/ ticks labels left right)
  (setq ticks (entities '((0 . "LINE") (8 . "STATION")))
        labels (entities '((0 . "TEXT") (8 . "STATION"))))
  (vcheck "短线根数" total (length ticks))
  (vcheck "桩号个数" total (length labels))
  (foreach w want
    (setq left (polar (cadr w) (caddr w) 2.0) right (polar (cadr w) (caddr w) -2.0))
    (vcheck (strcat (car w) " 的短线") T
            (vl-some '(lambda (e) (or (equal (list left right) (list (dxf 10 e) (dxf 11 e)) 1e-4)
                                      (equal (list right left) (list (dxf 10 e) (dxf 11 e)) 1e-4)))
                     ticks))
    (vcheck (strcat (car w) " 的文字") T
            (vl-some '(lambda (e) (equal (list (car w) left 1.5 (cos (caddr w)) (sin (caddr w)))
                                         (list (dxf 1 e) (world e) (dxf 40 e) (cos (dxf 50 e)) (sin (dxf 50 e))) 1e-4))
                     labels))))

(defun v:setup ()
  (make-pline "ROAD-CL" 0 (list (list 0 0 (- (sqrt 2.0) 1)) '(40 40)))
  (setq total 4)
  (expect "K0+000" '(0 0) 0)
  (expect "K0+020" (list (* 40 (sin 0.5)) (- 40 (* 40 (cos 0.5)))) (/ 90 pi)))
