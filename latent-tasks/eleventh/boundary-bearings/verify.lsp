(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun leg (a b text)
  (make-line "BOUNDARY" a b)
  (expect (list (mapcar '(lambda (u v) (/ (+ u v) 2.0)) (xyz a) (xyz b)) text)))

(defun v:after (/ made)
  (setq made (select '((0 . "TEXT") (8 . "BEARINGS"))))
  (vcheck "one label for each line" (length want) (length made))
  (foreach e made (vnear "height" 1.5 (dxf 40 e) 1e-6) (vnear "rotation" 0.0 (dxf 50 e) 1e-6))
  (foreach w want
    (vcheck "label at the midpoint" (cadr w) (vl-some '(lambda (e) (if (equal (dxf 10 e) (car w) 1e-4) (dxf 1 e))) made))))

(defun v:setup ()
  (leg '(0 0) '(37.35 49.8) "036%%d52'12\" 62.25")
  (leg '(37.35 49.8) '(37.35 0.12) "180%%d00'00\" 49.68")
  (leg '(37.35 -10) '(0 -10) "270%%d00'00\" 37.35")
  (make-line "BOUNDARY" '(5 5) '(5 5))
  (make-line "FENCE" '(0 60) '(40 60)))
