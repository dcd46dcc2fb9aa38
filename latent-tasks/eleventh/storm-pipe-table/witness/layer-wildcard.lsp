;; Every layer that begins with STORM is read, so leader lines on STORM-TEXT are listed as pipes.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun read-file (name / file line lines)
  (if (setq file (open name "r"))
    (progn (while (setq line (read-line file)) (setq lines (cons line lines))) (close file)))
  (reverse lines))

(defun v:after () (vcheck "storm.csv 的内容" (cons "LENGTH,UP,DOWN,SLOPE" want) (read-file "storm.csv")))

(defun v:setup ()
  (make-line "STORM" '(0 0 12.5) '(30 0 12.41))
  (make-line "STORM-TEXT" '(15 0) '(18 4))
  (setq want '("30.00,12.500,12.410,3.0")))
