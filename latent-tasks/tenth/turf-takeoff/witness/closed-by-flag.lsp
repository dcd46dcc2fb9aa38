;; An ellipse has no closed flag, so an oval lawn is left out.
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
  (make-pline "L-LAWN" 1 (box 0 0 5000 4250))
  (entmake (list '(0 . "ELLIPSE") '(100 . "AcDbEntity") '(8 . "L-LAWN") '(100 . "AcDbEllipse") '(10 12000.0 0.0 0.0) '(11 2000.0 0.0 0.0) '(40 . 0.5) '(41 . 0.0) (cons 42 (* 2 pi))))
  (setq want "Turf: 2 areas, 27.53 m2"))

(defun v:after ()
  (vcheck (strcat "prints " want) T (and (vl-string-search want (v:output)))))
