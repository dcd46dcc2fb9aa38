;; On a 3D traverse the slope distance is written in place of the horizontal one.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-3dpoly (layer points)
  (entmake (list '(0 . "POLYLINE") (cons 8 layer) '(66 . 1) '(10 0.0 0.0 0.0) '(70 . 8)))
  (foreach p points (entmake (list '(0 . "VERTEX") (cons 8 layer) (cons 10 (xyz p)) '(70 . 32))))
  (entmake (list '(0 . "SEQEND") (cons 8 layer)))
  (entlast))

(defun file-lines (name / file line found)
  (if (setq file (open name "r"))
    (progn (while (setq line (read-line file)) (setq found (cons line found))) (close file)))
  (reverse found))

(defun v:after (/ lines)
  (setq lines (file-lines "legs.csv"))
  (vcheck "heading" "LEG,BEARING,DISTANCE" (car lines))
  (vcheck "legs" want (cdr lines)))

(defun v:setup ()
  (make-3dpoly "TRAVERSE" '((0 0 10) (30 40 16) (90 40 12)))
  (setq want '("1,036-52-12,50.000" "2,090-00-00,60.000")))
