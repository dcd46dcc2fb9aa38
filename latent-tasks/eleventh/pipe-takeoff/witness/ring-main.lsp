;; A closed ring main ends where it starts, and counts as nothing.
(vl-load-com)

(defun plan (p) (list (car p) (cadr p)))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer p q) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz p)) (cons 11 (xyz q)))))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices extra)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (cons 10 (plan (xyz v))) (cons 42 (caddr (xyz v))))) vertices))
            extra)))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun v:setup ()
  (make-line "P-CW" '(0 0) '(4250 0))
  (make-pline "P-CW" 1 (box 0 1000 3000 2000) nil)
  (setq want '("P-CW: 14.25 m")))

(defun v:after (/ at count)
  (foreach line want (vcheck (strcat "prints " line) T (and (vl-string-search line (v:output)))))
  (setq at -1 count 0)
  (while (setq at (vl-string-search ": " (v:output) (1+ at))) (setq count (1+ count)))
  (vcheck "one line for each pipe layer" (length want) count))
