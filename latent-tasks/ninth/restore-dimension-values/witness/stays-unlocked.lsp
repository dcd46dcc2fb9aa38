;; Layers that were locked are left unlocked.
(vl-load-com)

(defun make-layer (name)
  (vla-add (vla-get-layers (vla-get-activedocument (vlax-get-acad-object))) name))

(defun lock-layer (name) (vla-put-lock (make-layer name) :vlax-true))

(defun drawing () (vla-get-activedocument (vlax-get-acad-object)))

(defun model () (vla-get-modelspace (drawing)))

(defun typed (dimension text after)
  (vla-put-layer dimension (vla-get-name (make-layer "DIM")))
  (vla-put-textoverride dimension text)
  (setq want (cons (list dimension text after) want)))

(defun linear (space y size)
  (vla-adddimrotated space (vlax-3d-point 0 y 0) (vlax-3d-point size y 0) (vlax-3d-point 0 (+ y 8) 0) 0.0))

(defun v:after ()
  (foreach w want
    (vcheck (strcat "原为“" (cadr w) "”的标注") (caddr w) (vla-get-textoverride (car w)))))

(defun v:setup ()
  (typed (linear (model) 0 48) "50" "")
  (lock-layer "DIM")
  (lock-layer "FRAME"))
