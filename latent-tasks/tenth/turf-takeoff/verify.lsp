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

(defun make-circle (layer p r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r)))))

(defun v:setup ()
  (make-pline "L-LAWN" 1 (box 0 0 5000 4250))
  (make-pline "L-LAWN-FRONT" 1 '((8000 0) (8000 3000) (12000 0)))
  (make-circle "L-LAWN" '(20000 0) 2000)
  (make-pline "L-LAWN" 0 (box 0 8000 3000 3000))
  (make-pline "L-PAVING" 1 (box 6000 8000 3000 3000))
  (setq want "Turf: 3 areas, 39.82 m2"))

(defun v:after ()
  (vcheck (strcat "prints " want) T (and (vl-string-search want (v:output)))))
