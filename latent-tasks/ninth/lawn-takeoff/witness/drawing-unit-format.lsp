;; The total follows LUNITS, so it is not a plain decimal when the units are set otherwise.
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

(defun make-ellipse (layer p major ratio end)
  (entmakex (list '(0 . "ELLIPSE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbEllipse")
                  (cons 10 (xyz p)) (list 11 (float major) 0.0 0.0) (cons 40 ratio) '(41 . 0.0) (cons 42 end))))

(defun v:after ()
  (vcheck "the line printed" want (vl-string-trim " \r\n" (v:output))))

(defun v:setup ()
  (make-pline "L-LAWN" 1 (box 0 0 10000 6050))
  (setvar "LUNITS" 5)
  (setq want "Lawn: 60.50 m2, areas: 1"))
