(vl-load-com)

(defun plan (p) (list (car p) (cadr p)))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer p q) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz p)) (cons 11 (xyz q)))))

(defun make-arc (layer p r from to)
  (entmakex (list '(0 . "ARC") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r))
                  (cons 50 (* pi (/ from 180.0))) (cons 51 (* pi (/ to 180.0))))))

(defun make-text (layer p s) (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s))))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices extra)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (cons 10 (plan (xyz v))) (cons 42 (caddr (xyz v))))) vertices))
            extra)))

(defun v:setup ()
  (make-line "P-CW" '(0 0) '(4250 0))
  (make-arc "P-CW" '(4250 1000) 1000 90 180)
  (make-pline "P-HW" 0 '((0 2000) (3000 2000) (3000 4340)) nil)
  (make-line "A-WALL" '(0 -500) '(9000 -500))
  (make-text "P-TEXT" '(0 200) "DN25")
  (setq want '("P-CW: 5.82 m" "P-HW: 5.34 m")))

(defun v:after (/ at count)
  (foreach line want (vcheck (strcat "prints " line) T (and (vl-string-search line (v:output)))))
  (setq at -1 count 0)
  (while (setq at (vl-string-search ": " (v:output) (1+ at))) (setq count (1+ count)))
  (vcheck "one line for each pipe layer" (length want) count))
