;; A sample level in the legend on a sheet is corrected too.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-text (layer p s) (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 2.5) (cons 1 s))))

(defun expect (item) (setq want (append want (list item))))

(defun level (layer old new)
  (expect (list (make-text layer (list (* 30 (length want)) 0) old) old new)))

(defun v:before () (setq lock (dxf 70 (tblobjname "LAYER" "LEVELS"))))

(defun v:setup ()
  (level "LEVELS" "45.312" "45.437")
  (expect (list (entmakex '((0 . "TEXT") (67 . 1) (410 . "Layout1") (8 . "LEVELS") (10 20.0 20.0 0.0) (40 . 2.5) (1 . "99.999"))) "legend" "99.999")))

(defun v:after ()
  (foreach item want (vcheck (cadr item) (caddr item) (dxf 1 (car item))))
  (vcheck "the layer's state" lock (dxf 70 (tblobjname "LAYER" "LEVELS"))))
