;; The sample lines of a legend on a sheet are counted as pipe.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun on-sheet () (list '(67 . 1) (cons 410 (car (layoutlist)))))

(defun make-line (layer a b more)
  (entmakex (append (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b))) more)))

(defun split-lines (s / i found)
  (while (setq i (vl-string-search "\n" s)) (setq found (cons (substr s 1 i) found) s (substr s (+ i 2))))
  (reverse (cons s found)))

(defun v:setup ()
  (make-line "P-CW" '(0 0) '(4200 0) nil)
  (make-line "P-GAS" '(20 20) '(120 20) (on-sheet))
  (setq want '("P-CW: 4.2 m")))

(defun v:after ()
  (vcheck "the take-off" want (vl-remove-if-not '(lambda (s) (wcmatch s "*: * m")) (split-lines (v:output)))))
