;; Levels below datum are not recognised, and stay as they were.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-text (layer p s) (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 0.5) (cons 1 s))))

(defun note (layer before after)
  (setq want (cons (list (make-text layer (list 0 (* 2 (length want))) before) before after) want)))

(defun v:after ()
  (foreach w want (vcheck (cadr w) (caddr w) (dxf 1 (car w)))))

(defun v:setup ()
  (note "DRAIN-TEXT" "IL -0.250" "IL -0.125")
  (note "DRAIN-TEXT" "CL 1.500" "CL 1.625"))
