;; A bend that passes through east is measured the long way round.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer p q) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz p)) (cons 11 (xyz q)))))

(defun make-arc (layer p r from to)
  (entmakex (list '(0 . "ARC") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r))
                  (cons 50 (* pi (/ from 180.0))) (cons 51 (* pi (/ to 180.0))))))

(defun v:setup ()
  (make-line "P-CW" '(0 0) '(4250 0))
  (make-arc "P-CW" '(4250 1000) 1000 315 45)
  (setq want '("P-CW: 5.82 m")))

(defun v:after (/ at count)
  (foreach line want (vcheck (strcat "prints " line) T (and (vl-string-search line (v:output)))))
  (setq at -1 count 0)
  (while (setq at (vl-string-search ": " (v:output) (1+ at))) (setq count (1+ count)))
  (vcheck "one line for each pipe layer" (length want) count))
