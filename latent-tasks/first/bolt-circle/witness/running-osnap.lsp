;; CIRCLE is called with running snaps live, so holes jump to the ends of nearby centre lines.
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

(defun make-circle (layer c r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz c)) (cons 40 (float r)))))

(defun same-set (label wanted got)
  (vcheck (strcat label ": count") (length wanted) (length got))
  (foreach item wanted
    (vcheck (strcat label ": " (vl-princ-to-string item)) T (vl-some '(lambda (g) (equal item g 1e-4)) got))))

(defun ring (c n tab / i)
  (setq i -1)
  (repeat n (expect (list (polar (xyz c) (/ (* 2 pi (setq i (1+ i))) n) 100.0) 9.0 tab))))

(defun v:setup ()
  (make-circle "FLANGE" '(500 300) 130) (make-circle "FLANGE" '(500 300) 50) (ring '(500 300) 8 "Model") (make-line "CENTRE" '(399 300) '(601 300)) (command "_.ZOOM" "_W" "_non" '(0 0) "_non" '(1000 600)) (setvar "OSMODE" 1))

(defun v:after ()
  (same-set "holes" want (mapcar '(lambda (e) (list (trans (dxf 10 e) e 0) (dxf 40 e) (dxf 410 e))) (select '((0 . "CIRCLE") (8 . "HOLES"))))))
