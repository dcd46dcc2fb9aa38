;; A leg that heads west gets its angle anticlockwise from north: 090 in place of 270.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun file-lines (name / file line found)
  (if (setq file (open name "r"))
    (progn (while (setq line (read-line file)) (setq found (cons line found))) (close file)))
  (reverse found))

(defun v:after (/ lines)
  (setq lines (file-lines "legs.csv"))
  (vcheck "heading" "LEG,BEARING,DISTANCE" (car lines))
  (vcheck "legs" want (cdr lines)))

(defun v:setup ()
  (make-pline "TRAVERSE" 0 '((100 0) (70 40) (20 40)))
  (setq want '("1,323-07-48,50.000" "2,270-00-00,50.000")))
