;; A layer with P- in the middle of its name, such as M-EQUIP-BASE, is listed as pipe.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer p q) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz p)) (cons 11 (xyz q)))))

(defun v:setup ()
  (make-line "P-CW" '(0 0) '(4250 0))
  (make-line "M-EQUIP-BASE" '(0 900) '(1200 900))
  (setq want '("P-CW: 4.25 m")))

(defun v:after (/ at count)
  (foreach line want (vcheck (strcat "prints " line) T (and (vl-string-search line (v:output)))))
  (setq at -1 count 0)
  (while (setq at (vl-string-search ": " (v:output) (1+ at))) (setq count (1+ count)))
  (vcheck "one line for each pipe layer" (length want) count))
