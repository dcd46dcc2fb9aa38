(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-circle (layer p r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r)))))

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
  (make-pline "L-LAWN" 1 (box 0 0 10000 6000))
  (make-pline "L-LAWN" 1 '((12000 0) (12000 4000) (17000 0)))
  (make-circle "L-LAWN" '(22000 3000) 2000)
  (make-ellipse "L-LAWN" '(30000 3000) 3000 0.5 (* 2 pi))
  (make-pline "L-LAWN" 0 (box 0 8000 2000 2000))
  (make-pline "L-PAVING" 1 (box 4000 8000 3000 3000))
  (setq want "Lawn: 96.70 m2, areas: 4"))
