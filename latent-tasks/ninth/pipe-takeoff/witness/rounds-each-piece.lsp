;; Each piece is rounded before it is added, so many short pieces give a wrong total.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer a b more)
  (entmakex (append (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b))) more)))

(defun split-lines (s / i found)
  (while (setq i (vl-string-search "\n" s)) (setq found (cons (substr s 1 i) found) s (substr s (+ i 2))))
  (reverse (cons s found)))

(defun v:setup ()
  (foreach y '(0 500 1000 1500 2000) (make-line "P-CW" (list 0 y) (list 340 y) nil))
  (setq want '("P-CW: 1.7 m")))

(defun v:after ()
  (vcheck "the take-off" want (vl-remove-if-not '(lambda (s) (wcmatch s "*: * m")) (split-lines (v:output)))))
