;; With DIMZIN 8 the trailing zeros are dropped.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-text (layer p s)
  (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s))))

(defun note (layer old new)
  (setq want (cons (list (make-text layer (list 0 (* 1000 (length want))) old) new) want)))

(defun v:setup ()
  (setvar "DIMZIN" 8)
  (note "A-LEVEL" "3.600" "4.050"))

(defun v:after ()
  (foreach w want (vcheck "标高文字" (cadr w) (dxf 1 (car w)))))
