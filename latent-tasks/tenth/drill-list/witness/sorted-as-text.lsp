;; Sizes are sorted as text, so 10.50 comes before 5.50.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-circle (layer p r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r)))))

(defun read-lines (name / file line lines)
  (if (setq file (open name "r"))
    (progn (while (setq line (read-line file)) (setq lines (cons line lines))) (close file)))
  (reverse lines))

(defun drill (diameters / x)
  (setq x 0)
  (foreach d diameters (make-circle "HOLES" (list (setq x (+ x 30)) 20) (/ d 2.0))))

(defun v:setup ()
  (drill '(5.5 10.5))
  (setq want '("1 x 5.50" "1 x 10.50" "Total 2")))

(defun v:after ()
  (vcheck "the drill list" want (read-lines "drills.txt")))
