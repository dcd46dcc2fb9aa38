;; A pipe drawn at its real height misses the wall line in 3D and gets no sleeve.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun anywhere (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-line (layer p q) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz p)) (cons 11 (xyz q)))))

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (make-line "S-WALL-CL" '(0 0) '(6000 0))
  (make-line "P-PIPE" '(3000 -2000 2700) '(3000 2000 2700))
  (expect '(3000 0)))

(defun v:after (/ made)
  (setq made (anywhere '((0 . "CIRCLE") (8 . "P-SLEEVE"))))
  (vcheck "number of sleeves" (length want) (length made))
  (foreach e made (vnear "radius" 75.0 (dxf 40 e) 1e-6))
  (foreach p want
    (vcheck (strcat "a sleeve at " (vl-princ-to-string p)) T (vl-some '(lambda (e) (equal (xyz p) (dxf 10 e) 1e-3)) made))))
