;; A control station named STN1 is labelled 0.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun write-lines (name lines / file)
  (setq file (open name "w"))
  (foreach line lines (write-line line file))
  (close file))

(defun at (p list-of) (car (vl-member-if '(lambda (x) (equal (dxf 10 x) (xyz p) 1e-6)) list-of)))

(defun v:setup ()
  (write-lines "points.csv" '("Point,Northing,Easting,Level,Code" "1,2000.5,1000.25,45.31,PEG" "STN1,2010,1020.75,45.9,NAIL"))
  (setq want '(("1" (1000.25 2000.5 45.31)) ("STN1" (1020.75 2010 45.9)))))

(defun v:after (/ points names e)
  (setq points (entities '((0 . "POINT") (8 . "SURVEY") (410 . "Model")))
        names (entities '((0 . "TEXT") (8 . "SURVEY-NO") (410 . "Model"))))
  (vcheck "points" (length want) (length points))
  (vcheck "names" (length want) (length names))
  (foreach item want
    (vcheck (strcat "point " (car item)) T (and (at (cadr item) points)))
    (setq e (at (cadr item) names))
    (vcheck "its name and height" (list (car item) 0.5) (if e (list (dxf 1 e) (dxf 40 e))))))
