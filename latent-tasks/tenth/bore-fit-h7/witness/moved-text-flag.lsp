;; A diameter whose text has been dragged has flag 128 as well, and is passed over.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun model-space () (vla-get-modelspace (vla-get-activedocument (vlax-get-acad-object))))

(defun expect (item) (setq want (append want (list item))))

(defun spot (x y) (vlax-3d-point (list (+ x (* 60.0 (length want))) (float y) 0.0)))

(defun keep (obj layer old new)
  (vla-add (vla-get-layers (vla-get-activedocument (vlax-get-acad-object))) layer)
  (vla-put-layer obj layer)
  (vla-put-textoverride obj old)
  (expect (list (vlax-vla-object->ename obj) new))
  obj)

(defun bore (layer old new) (keep (vla-adddimdiametric (model-space) (spot 20 0) (spot 0 0) 5.0) layer old new))

(defun v:setup ()
  (setq data (entget (vlax-vla-object->ename (bore "DIM" "" "<> H7"))))
  (entmod (subst (cons 70 (logior 128 (cdr (assoc 70 data)))) (assoc 70 data) data)))

(defun v:after ()
  (foreach item want (vcheck "dimension text" (cadr item) (cond ((dxf 1 (car item))) ("")))))
