(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun grey (layer)
  (vla-put-color layer 8))

(defun c:greyex (/ *error*)
  (defun *error* (message) (vla-endundomark (document)) (princ (strcat "\n" message)) (princ))
  (vla-startundomark (document))
  (vlax-for layer (vla-get-layers (document))
    (if (wcmatch (strcase (vla-get-name layer)) "EX-*")
      (progn
        (grey layer)
        (vla-put-lock layer :vlax-true))))
  (vla-endundomark (document))
  (princ))
