;; The centres are written in the current UCS.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-circle (layer c r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz c)) (cons 40 (float r)))))

(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun csv-path () (strcat (getvar "DWGPREFIX") "holes.csv"))

(defun csv-lines (/ f s found)
  (if (setq f (open (csv-path) "r"))
    (progn (while (setq s (read-line f)) (setq found (cons s found))) (close f)))
  (reverse found))

(defun v:setup ()
  (make-circle "DRILL" '(60 20) 4) (make-circle "DRILL" '(20 45.5) 4) (make-circle "DRILL" '(80 30) 2.25) (make-circle "DRILL" '(20 15) 4)
  (make-circle "BOSS" '(50 50) 12) (make-pline "DRILL" 1 (box 0 0 100 70))
  (setq want '("80.000,30.000,4.500" "20.000,15.000,8.000" "20.000,45.500,8.000" "60.000,20.000,8.000")) (command "_.UCS" "_Origin" "_non" '(3000.0 2000.0 0.0)))

(defun v:after ()
  (vcheck "holes.csv" (cons "X,Y,DIA" want) (csv-lines)))
