;; With no pipes the file is not rewritten, so the rows of an earlier run remain.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun write-file (name lines / file)
  (setq file (open name "w"))
  (foreach line lines (write-line line file))
  (close file))

(defun read-file (name / file line lines)
  (if (setq file (open name "r"))
    (progn (while (setq line (read-line file)) (setq lines (cons line lines))) (close file)))
  (reverse lines))

(defun v:after () (vcheck "storm.csv 的内容" (cons "LENGTH,UP,DOWN,SLOPE" want) (read-file "storm.csv")))

(defun v:setup ()
  (make-line "FOUL" '(0 5 10) '(30 5 9.8))
  (write-file "storm.csv" '("LENGTH,UP,DOWN,SLOPE" "30.00,12.500,12.410,3.0"))
  (setq want nil))
