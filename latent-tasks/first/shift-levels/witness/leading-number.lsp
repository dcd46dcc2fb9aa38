;; Any text that starts with a digit, such as 2F or 3.600(结构), is replaced by a level.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-text (layer p s) (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s))))

(defun mark (layer before after) (expect (list (make-text layer (list 0 (* 600 (length want))) before) after)))

(defun v:setup ()
  (mark "标高" "3.600" "3.725") (mark "标高" "-1.450" "-1.325") (mark "标高" "%%p0.000" "0.125")
  (mark "标高" "屋面" "屋面") (mark "说明" "2.500" "2.500") (mark "标高" "3.600(结构)" "3.600(结构)"))

(defun v:after ()
  (foreach row want (vcheck (cadr row) (cadr row) (dxf 1 (car row)))))
