;; Reading stops at the first blank line, so a second day of points is lost.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun write-file (name lines / file)
  (setq file (open name "w"))
  (foreach line lines (write-line line file))
  (close file))

;; Each wanted item is (name point layer colour).
(defun v:after (/ points labels)
  (setq points (select '((0 . "POINT"))) labels (select '((0 . "TEXT"))))
  (vcheck "points" (length want) (length points))
  (vcheck "labels" (length want) (length labels))
  (foreach w want
    (vcheck (strcat "point " (car w)) T
            (vl-some '(lambda (e) (and (equal (dxf 10 e) (xyz (cadr w)) 1e-6) (= (dxf 8 e) (caddr w)))) points))
    (vcheck (strcat "label " (car w)) T
            (vl-some '(lambda (e) (and (equal (dxf 10 e) (xyz (cadr w)) 1e-6) (= (dxf 8 e) (caddr w))
                                       (= (dxf 1 e) (car w)) (equal (dxf 40 e) 0.5 1e-9)))
                     labels))
    (vcheck (strcat "colour of " (caddr w)) (cadddr w) (cdr (assoc 62 (tblsearch "LAYER" (caddr w)))))))

(defun v:setup ()
  (write-file "pickup.csv" '("PT,N,E,Z,CODE" "101,2000,1000,31.4,KERB" "" "201,2010,1004,31.6,KERB"))
  (setq want '(("101" (1000 2000 31.4) "SV-KERB" 3) ("201" (1004 2010 31.6) "SV-KERB" 3))))
