(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer a b more)
  (entmakex (append (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b))) more)))

(defun make-text (layer p s more)
  (entmakex (append (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s)) more)))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun split-lines (s / i found)
  (while (setq i (vl-string-search "\n" s)) (setq found (cons (substr s 1 i) found) s (substr s (+ i 2))))
  (reverse (cons s found)))

(defun v:setup ()
  (make-pline "P-HW" 0 '((0 500) (3000 500) (3000 2800)))
  (make-line "P-CW" '(0 0) '(4200 0) nil)
  (make-line "P-CW" '(4200 0) '(4200 6700) nil)
  (entmake (list '(0 . "ARC") '(8 . "P-CW") '(10 3200.0 6700.0 0.0) '(40 . 1000.0) '(50 . 0.0) (cons 51 (/ pi 2))))
  (make-line "A-WALL" '(0 -500) '(9000 -500) nil)
  (make-text "P-CW" '(0 100) "DN25" nil)
  (setq want '("P-CW: 12.5 m" "P-HW: 5.3 m")))

(defun v:after ()
  (vcheck "the take-off" want (vl-remove-if-not '(lambda (s) (wcmatch s "*: * m")) (split-lines (v:output)))))
