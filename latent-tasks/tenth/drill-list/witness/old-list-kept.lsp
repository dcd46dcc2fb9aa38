;; For a part with no holes the previous part's list is left in the file.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-circle (layer p r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r)))))

(defun write-lines (name lines / file)
  (setq file (open name "w"))
  (foreach line lines (write-line line file))
  (close file))

(defun read-lines (name / file line lines)
  (if (setq file (open name "r"))
    (progn (while (setq line (read-line file)) (setq lines (cons line lines))) (close file)))
  (reverse lines))

(defun drill (diameters / x)
  (setq x 0)
  (foreach d diameters (make-circle "HOLES" (list (setq x (+ x 30)) 20) (/ d 2.0))))

(defun v:setup ()
  (make-circle "OUTLINE" '(0 0) 50)
  (write-lines "drills.txt" '("4 x 6.60" "Total 4"))
  (setq want '("Total 0")))

(defun v:after ()
  (vcheck "the drill list" want (read-lines "drills.txt")))
