(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun make-arc (layer p r from to)
  (entmakex (list '(0 . "ARC") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r))
                  (cons 50 (* pi (/ from 180.0))) (cons 51 (* pi (/ to 180.0))))))

(defun make-text (layer p s)
  (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s))))

;; A vertex is (x y) or (x y bulge). extra holds further groups.
(defun make-pline (layer flags extra vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            extra
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun lines-of (s / i found)
  (while (setq i (vl-string-search "\n" s))
    (setq found (cons (substr s 1 i) found) s (substr s (+ i 2))))
  (vl-remove "" (mapcar '(lambda (x) (vl-string-trim " \r" x)) (reverse (cons s found)))))

(defun v:setup ()
  (make-line "P-HWS" '(0 0) '(4250 0))
  (make-line "P-CWS" '(0 500) '(3000 4500))
  (make-pline "P-CWS" 0 nil '((0 1000) (4000 1000) (4000 3120)))
  (make-arc "P-HWS" '(4250 1000) 1000 0 90)
  (make-line "A-WALL" '(0 -500) '(9000 -500))
  (make-text "P-CWS" '(0 6000) "DN25")
  (setq want '("P-CWS: 11.12 m" "P-HWS: 5.82 m")))

(defun v:after () (vcheck "the take-off" want (lines-of (v:output))))
