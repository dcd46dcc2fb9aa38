;; A bend that passes through 0 degrees is measured the long way round.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-arc (layer p r from to)
  (entmakex (list '(0 . "ARC") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r))
                  (cons 50 (* pi (/ from 180.0))) (cons 51 (* pi (/ to 180.0))))))

(defun lines-of (s / i found)
  (while (setq i (vl-string-search "\n" s))
    (setq found (cons (substr s 1 i) found) s (substr s (+ i 2))))
  (vl-remove "" (mapcar '(lambda (x) (vl-string-trim " \r" x)) (reverse (cons s found)))))

(defun v:setup ()
  (make-arc "P-CWS" '(0 0) 1000 315 45)
  (setq want '("P-CWS: 1.57 m")))

(defun v:after () (vcheck "the take-off" want (lines-of (v:output))))
