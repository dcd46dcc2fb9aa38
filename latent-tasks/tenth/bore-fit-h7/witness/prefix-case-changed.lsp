;; The text is put in capitals for the comparison and written back so, which changes the words already there.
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
  (bore "DIM" "2x <> (ream)" "2x <> H7 (ream)"))

(defun v:after ()
  (foreach item want (vcheck "dimension text" (cadr item) (cond ((dxf 1 (car item))) ("")))))
