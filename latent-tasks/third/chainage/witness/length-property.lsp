;; An arc has no Length property, so the routine stops.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun ss-list (ss / i found)
  (if ss (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun entities (filter) (ss-list (ssget "_X" filter)))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (cons item want)))

(defun stations (names / x) (setq x -20) (foreach s names (expect (list s (list (setq x (+ x 20)) 0)))))

(defun v:setup ()
  (entmake (list '(0 . "ARC") '(8 . "ROAD") '(10 -90.0 0.0 0.0) '(40 . 100.0) '(50 . 0.0) '(51 . 0.3)))
  (expect '("K0+000" (10 0))) (expect (list "K0+020" (polar '(-90.0 0.0 0.0) 0.2 100.0))))

(defun v:after (/ made)
  (setq made (entities '((0 . "TEXT") (8 . "STATION"))))
  (vcheck "number of labels" (length want) (length made))
  (foreach w want
    (vcheck (car w) T (vl-some '(lambda (e) (equal (list (dxf 1 e) (dxf 10 e) (dxf 40 e) (dxf 50 e)) (list (car w) (xyz (cadr w)) 2.5 0.0) 1e-6)) made))))
