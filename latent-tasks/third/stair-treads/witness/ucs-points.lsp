;; Under a moved UCS the stair lands away from the picks.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun ss-list (ss / i found)
  (if ss (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun entities (filter) (ss-list (ssget "_X" filter)))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun mk-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun expect (item) (setq want (cons item want)))

(defun check-lines (layer / made)
  (setq made (mapcar '(lambda (e) (list (dxf 10 e) (dxf 11 e))) (entities (list '(0 . "LINE") (cons 8 layer)))))
  (vcheck "number of lines" (length want) (length made))
  (foreach w want
    (setq w (mapcar 'xyz w))
    (vcheck (strcat "a line " (vl-princ-to-string w)) T (vl-some '(lambda (m) (or (equal m w 1e-6) (equal (reverse m) w 1e-6))) made))))

(defun flight (a b step n)
  (setq want nil)
  (repeat n (expect (list a b)) (setq a (mapcar '+ a step) b (mapcar '+ b step))))

(defun v:setup ()
  (mk-line "WALL" '(-3000 -3000) '(-3000 4000))
  (flight '(1000 1000) '(2200 1000) '(0 280) 5)
  (command "_.UCS" "_Origin" "_non" '(300.0 200.0 0.0)) (flight '(1300 1200) '(2500 1200) '(0 280) 5))

(defun v:after (/ made)
  (check-lines "STAIR"))
