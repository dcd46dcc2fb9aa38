;; Only linear and aligned dimensions are looked at, so an overtyped radius stays.
(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun expect (item) (setq want (append want (list item))))

(defun make-layer (name colour flags)
  (entmake (list '(0 . "LAYER") '(100 . "AcDbSymbolTableRecord") '(100 . "AcDbLayerTableRecord")
                 (cons 2 name) (cons 70 flags) (cons 62 colour) '(6 . "Continuous"))))

(defun overtype (dim text cleared)
  (if (not (tblsearch "LAYER" "DIM")) (make-layer "DIM" 3 0))
  (vla-put-layer dim "DIM")
  (vla-put-textoverride dim text)
  (expect (list (vlax-vla-object->ename dim) (if cleared "" text) (if cleared "DIM-CHECK" "DIM") (vla-get-measurement dim))))

(defun model () (vla-get-modelspace (document)))

(defun aligned (space y)
  (vla-adddimaligned space (vlax-3d-point 0 y 0) (vlax-3d-point 48 y 0) (vlax-3d-point 24 (+ y 8) 0)))

(defun v:after (/ dim)
  (foreach w want
    (setq dim (vlax-ename->vla-object (car w)))
    (vcheck "override" (cadr w) (vla-get-textoverride dim))
    (vcheck "layer" (caddr w) (vla-get-layer dim))
    (vnear "measurement" (cadddr w) (vla-get-measurement dim) 1e-6)))

(defun v:setup ()
  (overtype (vla-adddimradial (model) (vlax-3d-point 0 0 0) (vlax-3d-point 12 0 0) 5.0) "12.5" T))
