;; The area comes from the vertices alone, so curved edges are ignored.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun v:after ()
  (foreach line want
    (vcheck line T (and (vl-string-search (strcat line "\n") (strcat (v:output) "\n"))))))

(defun v:setup ()
  (make-pline "BEDS" 1 '((0 0) (4000 0 1) (4000 2000) (0 2000)))
  (setq want '("Beds: 1" "Area: 9.57 m2" "Bags: 15")))
