;; The area of a polyline comes from its vertices alone, so curved edges count as straight.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun make-ellipse (layer p major ratio end)
  (entmakex (list '(0 . "ELLIPSE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbEllipse")
                  (cons 10 (xyz p)) (list 11 (float major) 0.0 0.0) (cons 40 ratio) '(41 . 0.0) (cons 42 end))))

(defun v:after ()
  (vcheck "the line printed" want (vl-string-trim " \r\n" (v:output))))

(defun v:setup ()
  (make-pline "L-LAWN" 1 '((0 0) (10000 0 1) (10000 4000) (0 4000)))
  (setq want "Lawn: 46.28 m2, areas: 1"))
