;; A circle whose normal points down, as 3D exports often have, gets its lines on the mirror side.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun expect (item) (setq want (append want (list item))))

(defun cross (c reach)
  (foreach arm (list (list reach 0 0) (list 0 reach 0))
    (expect (list (mapcar '- (xyz c) arm) (mapcar '+ (xyz c) arm)))))

(defun v:setup ()
  (entmake '((0 . "CIRCLE") (8 . "PART") (10 -20.0 30.0 0.0) (40 . 5.0) (210 0.0 0.0 -1.0)))
  (cross '(20 30) 8))

(defun v:after (/ made)
  (setq made (entities '((0 . "LINE") (8 . "CENTER"))))
  (vcheck "number of lines" (length want) (length made))
  (foreach e made
    (vcheck "colour" 256 (cond ((dxf 62 e)) (256)))
    (vcheck "linetype" "BYLAYER" (strcase (cond ((dxf 6 e)) ("ByLayer")))))
  (foreach ends want
    (vcheck (strcat "a line " (vl-princ-to-string ends)) T
            (vl-some '(lambda (e) (or (equal ends (list (dxf 10 e) (dxf 11 e)) 1e-5) (equal ends (list (dxf 11 e) (dxf 10 e)) 1e-5))) made))))
