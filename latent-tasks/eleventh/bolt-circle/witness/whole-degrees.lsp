;; The step is an integer division of 360, so 16 holes are 22 degrees apart and not 22.5.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun flange (c start pitch n radius / i)
  (expect (list "PCD" (xyz c) pitch))
  (setq i -1)
  (repeat n (expect (list "HOLES" (polar (xyz c) (+ start (/ (* 2 pi (setq i (1+ i))) n)) pitch) radius))))

(defun v:after (/ made)
  (setq made (select '((0 . "CIRCLE") (410 . "Model"))))
  (vcheck "circles" (length want) (length made))
  (foreach w want
    (vcheck (vl-princ-to-string w) T
            (vl-some '(lambda (e) (equal w (list (strcase (dxf 8 e)) (trans (dxf 10 e) e 0) (dxf 40 e)) 1e-5)) made))))

(defun v:setup ()
  (flange '(100 50) 0.0 120.0 16 7.0))
