(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-text (layer p s)
  (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s))))

(defun note (layer old new)
  (setq want (cons (list (make-text layer (list 0 (* 1000 (length want))) old) new) want)))

(defun v:setup ()
  (setvar "DIMZIN" 0)
  (note "A-LEVEL" "3.600" "4.050")
  (note "A-LEVEL" "+7.200" "7.650")
  (note "A-LEVEL" "%%p0.000" "0.450")
  (note "A-LEVEL" "-0.450" "%%p0.000")
  (note "A-LEVEL" "-1.500" "-1.050")
  (note "A-LEVEL" "ROOF" "ROOF")
  (note "A-NOTE" "2.400" "2.400"))

(defun v:after ()
  (foreach w want (vcheck "标高文字" (cadr w) (dxf 1 (car w)))))
