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

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun report (msg)
  (if (not (wcmatch (strcase msg) "*BREAK*,*CANCEL*,*EXIT*")) (princ (strcat "\nError: " msg)))
  (princ))

(defun c:cover (/ *error* p)
  (defun *error* (msg) (vla-endundomark (document)) (report msg))
  (vla-startundomark (document))
  (ensure-layer "FIRE-COVER" 1)
  (foreach e (select '((0 . "INSERT") (410 . "Model")))
    (if (= (block-name e) "HYDRANT")
      (progn
        (setq p (trans (dxf 10 e) e 0))
        (entmake (list '(0 . "CIRCLE") '(8 . "FIRE-COVER") '(410 . "Model") (cons 10 p) '(40 . 25000.0))))))
  (vla-endundomark (document))
  (princ))
