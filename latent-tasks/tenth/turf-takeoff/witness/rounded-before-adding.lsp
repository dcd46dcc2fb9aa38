;; Each area is rounded before adding, so the total of many small ones drifts.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun v:setup ()
  (foreach x '(0 2000 4000 6000 8000) (make-pline "L-LAWN" 1 (box x 0 1200 1120)))
  (setq want "Turf: 5 areas, 6.72 m2"))

(defun v:after ()
  (vcheck (strcat "prints " want) T (and (vl-string-search want (v:output)))))
