(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun obj (e) (vlax-ename->vla-object e))

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun finish (layers)
  (foreach layer layers (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (princ))

(defun typed-over (s) (and s (/= s "") (not (vl-string-search "<>" s))))

(defun c:truedims (/ *error* locked)
  (defun *error* (message) (finish locked) (princ (strcat "\n" message)) (princ))
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (foreach e (select '((0 . "DIMENSION,ARC_DIMENSION,LARGE_RADIAL_DIMENSION")))
    (if (typed-over (dxf 1 e))
      (progn
        (vla-put-textoverride (obj e) "")
        (vla-put-color (obj e) 1))))
  (finish locked))
