;; The lines take the current colour when that is not ByLayer.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-circle (layer p r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r)))))

(defun expect (item) (setq want (append want (list item))))

(defun cross (c reach)
  (foreach arm (list (list reach 0 0) (list 0 reach 0))
    (expect (list (mapcar '- (xyz c) arm) (mapcar '+ (xyz c) arm)))))

(defun v:setup ()
  (make-circle "PART" '(20 30) 5)
  (cross '(20 30) 8)
  (setvar "CECOLOR" "1"))

(defun v:after (/ made)
  (setq made (entities '((0 . "LINE") (8 . "CENTER"))))
  (vcheck "number of lines" (length want) (length made))
  (foreach e made
    (vcheck "colour" 256 (cond ((dxf 62 e)) (256)))
    (vcheck "linetype" "BYLAYER" (strcase (cond ((dxf 6 e)) ("ByLayer")))))
  (foreach ends want
    (vcheck (strcat "a line " (vl-princ-to-string ends)) T
            (vl-some '(lambda (e) (or (equal ends (list (dxf 10 e) (dxf 11 e)) 1e-5) (equal ends (list (dxf 11 e) (dxf 10 e)) 1e-5))) made))))
