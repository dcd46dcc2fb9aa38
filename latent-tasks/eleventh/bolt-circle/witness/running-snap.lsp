;; The pitch circle is drawn by command with running snaps on, so its radius point jumps to a nearby end.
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
  (make-line "AXIS" '(39.5 50) '(160.5 50))
  (command "_.ZOOM" "_W" "-100,-100" "300,200")
  (setvar "OSMODE" 1)
  (flange '(100 50) 0.0 60.0 6 7.0))
