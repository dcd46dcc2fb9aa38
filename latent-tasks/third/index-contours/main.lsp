(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun obj (e) (vlax-ename->vla-object e))

(defun doc () (vla-get-activedocument (vlax-get-acad-object)))

(defun ss-list (ss / i found)
  (if ss (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun entities (filter) (ss-list (ssget "_X" filter)))

(defun begin-edit (/ found)
  (vla-startundomark (doc))
  (vlax-for layer (vla-get-layers (doc))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun end-edit (layers)
  (foreach layer layers (vla-put-lock layer :vlax-true))
  (vla-endundomark (doc)))

(defun index-p (z / r)
  (setq r (rem (abs z) 5.0))
  (or (< r 0.001) (> r 4.999)))

(defun c:indexcontours (/ *error* locked)
  (defun *error* (msg) (end-edit locked) (princ msg) (princ))
  (setq locked (begin-edit))
  (if (not (tblsearch "LAYER" "CONTOUR-INDEX"))
    (vla-put-color (vla-add (vla-get-layers (doc)) "CONTOUR-INDEX") 1))
  (foreach e (entities '((0 . "LWPOLYLINE,POLYLINE") (8 . "CONTOUR") (410 . "Model")))
    (if (and (zerop (logand 80 (dxf 70 e))) (index-p (caddr (vlax-curve-getstartpoint e))))
      (vla-put-layer (obj e) "CONTOUR-INDEX")))
  (end-edit locked)
  (princ))
