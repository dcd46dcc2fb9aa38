;; A sloping line is lengthened horizontally, which changes its direction.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer a b more)
  (entmakex (append (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b))) more)))

(defun expect (x) (setq want (append want (list x))))

(defun v:setup ()
  (expect (list (make-line "GRID" '(0 0) '(9000 0) nil) '(-1200 0) '(10200 0)))
  (expect (list (make-line "GRID" '(3000 -500) '(3000 6000) nil) '(3000 -1700) '(3000 7200)))
  (expect (list (make-line "WALL" '(0 300) '(9000 300) nil) '(0 300) '(9000 300)))
  (expect (list (make-line "GRID" '(0 9000 0) '(4000 9000 3000) nil) '(-960 9000 -720) '(4960 9000 3720))))

(defun v:after ()
  (foreach w want
    (vcheck (strcat "starts at " (vl-princ-to-string (cadr w))) T (equal (xyz (cadr w)) (dxf 10 (car w)) 1e-6))
    (vcheck (strcat "ends at " (vl-princ-to-string (caddr w))) T (equal (xyz (caddr w)) (dxf 11 (car w)) 1e-6))))
