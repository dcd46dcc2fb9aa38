;; A closed column with linetype generation on is passed over.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A vertex is (x y) or (x y bulge). extra holds further groups.
(defun make-pline (layer flags extra vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            extra
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun column (layer flags extra old new)
  (setq want (cons (list (make-pline layer flags extra old) (cond (new) (old)) extra) want)))

(defun groups (code e) (mapcar 'cdr (vl-remove-if-not '(lambda (g) (= (car g) code)) (entget e))))

(defun v:setup ()
  (column "S-COLS" 129 nil (box 0 0 400 400) (box -50 -50 500 500)))

(defun v:after ()
  (foreach w want
    (vcheck "corners" T (equal (mapcar '(lambda (p) (list (car p) (cadr p))) (cadr w)) (groups 10 (car w)) 1e-4))
    (foreach code '(38 43)
      (vnear "level and line width" (cond ((cdr (assoc code (caddr w)))) (0.0)) (cond ((dxf code (car w))) (0.0)) 1e-6))))
