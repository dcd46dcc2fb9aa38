;; Layers that only contain P-, such as FP-MAIN, are listed too.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun lines-of (s / i found)
  (while (setq i (vl-string-search "\n" s))
    (setq found (cons (substr s 1 i) found) s (substr s (+ i 2))))
  (vl-remove "" (mapcar '(lambda (x) (vl-string-trim " \r" x)) (reverse (cons s found)))))

(defun v:setup ()
  (make-line "P-CWS" '(0 0) '(4250 0))
  (make-line "FP-MAIN" '(0 900) '(7770 900))
  (setq want '("P-CWS: 4.25 m")))

(defun v:after () (vcheck "the take-off" want (lines-of (v:output))))
