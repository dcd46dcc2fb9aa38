(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name color)
  (if (not (tblsearch "LAYER" name))
    (vla-put-color (vla-add (vla-get-layers (document)) name) color)))

(defun two-decimals (x / zin s)
  (setq zin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 2))
  (setvar "DIMZIN" zin)
  s)

(defun report (msg)
  (if (not (wcmatch (strcase msg) "*BREAK*,*CANCEL*,*EXIT*")) (princ (strcat "\nError: " msg)))
  (princ))

(defun midpoint (e)
  (vlax-curve-getpointatdist e (/ (vlax-curve-getdistatparam e (vlax-curve-getendparam e)) 2.0)))

(defun label (p s)
  (entmake (list '(0 . "TEXT") '(8 . "KERB-TEXT") '(410 . "Model") (cons 10 p) (cons 11 p) '(40 . 0.5) (cons 1 s)
                 '(50 . 0.0) (cons 7 (getvar "TEXTSTYLE")) '(72 . 1) '(73 . 2))))

(defun c:kerbrad (/ *error*)
  (defun *error* (msg) (vla-endundomark (document)) (report msg))
  (vla-startundomark (document))
  (ensure-layer "KERB-TEXT" 7)
  (foreach e (select '((0 . "ARC") (8 . "KERB") (410 . "Model")))
    (label (midpoint e) (strcat "R=" (two-decimals (dxf 40 e)))))
  (vla-endundomark (document))
  (princ))
