;; The area is worked out from the corners, so a curved lawn edge is measured as straight.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun v:setup ()
  (make-pline "L-LAWN" 1 '((0 0) (5000 0 1) (5000 4000) (0 4000)))
  (setq want "Turf: 1 areas, 26.28 m2"))

(defun v:after ()
  (vcheck (strcat "prints " want) T (and (vl-string-search want (v:output)))))
