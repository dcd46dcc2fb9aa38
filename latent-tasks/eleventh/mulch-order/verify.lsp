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

(defun v:after ()
  (foreach line want
    (vcheck line T (and (vl-string-search (strcat line "\n") (strcat (v:output) "\n"))))))

(defun v:setup ()
  (make-pline "BEDS" 1 (box 0 0 4000 2500))
  (make-pline "BEDS" 1 '((6000 0) (6000 3000) (9000 0)))
  (make-circle "BEDS" '(12000 1000) 1000)
  (make-pline "BEDS" 0 (box 0 5000 2000 2000))
  (make-pline "LAWN" 1 (box 4000 5000 5000 5000))
  (setq want '("Beds: 3" "Area: 17.64 m2" "Bags: 27")))
