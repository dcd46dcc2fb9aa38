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

(defun flat-p (e) (zerop (logand 88 (dxf 70 e))))

(defun c:buswidth (/ *error* locked)
  (defun *error* (msg) (end-edit locked) (princ msg) (princ))
  (setq locked (begin-edit))
  (foreach e (entities '((0 . "LWPOLYLINE,POLYLINE") (8 . "BUSBAR") (410 . "Model")))
    (if (flat-p e) (vla-put-constantwidth (obj e) 50.0)))
  (end-edit locked)
  (princ))
