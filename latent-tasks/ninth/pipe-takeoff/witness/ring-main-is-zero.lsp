;; The end point of a closed ring main is its start, so it measures nothing.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer a b more)
  (entmakex (append (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b))) more)))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun split-lines (s / i found)
  (while (setq i (vl-string-search "\n" s)) (setq found (cons (substr s 1 i) found) s (substr s (+ i 2))))
  (reverse (cons s found)))

(defun v:setup ()
  (make-line "P-CW" '(0 0) '(4200 0) nil)
  (make-pline "P-CW" 1 (box 0 1000 5000 3000))
  (setq want '("P-CW: 20.2 m")))

(defun v:after ()
  (vcheck "the take-off" want (vl-remove-if-not '(lambda (s) (wcmatch s "*: * m")) (split-lines (v:output)))))
