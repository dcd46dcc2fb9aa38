;; Layers that were locked are left unlocked.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun lock (name) (vla-put-lock (vlax-ename->vla-object (tblobjname "LAYER" name)) :vlax-true))

(defun layer-value (code name) (cdr (assoc code (tblsearch "LAYER" name))))

(defun make-line (layer a b more)
  (entmakex (append (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b))) more)))

(defun make-dim (space layer y color / doc d)
  (setq doc (vla-get-activedocument (vlax-get-acad-object))
        d (vla-adddimaligned (vla-get-block (vla-item (vla-get-layouts doc) space))
            (vlax-3d-point 0.0 y 0.0) (vlax-3d-point 100.0 y 0.0) (vlax-3d-point 50.0 (+ y 10.0) 0.0)))
  (if (not (tblsearch "LAYER" layer)) (vla-add (vla-get-layers doc) layer))
  (vla-put-layer d layer)
  (vla-put-color d color)
  (vlax-vla-object->ename d))

(defun expect (x) (setq want (append want (list x))))

(defun v:setup ()
  (expect (make-dim "Model" "WALL" 0.0 1))
  (expect (make-dim "Model" "0" 50.0 256))
  (setq wall (make-line "WALL" '(0 0) '(100 0) '((62 . 1))))
  (lock "WALL")
  (setq locked 4))

(defun v:after ()
  (foreach e want
    (vcheck "layer" "PUB_DIM" (dxf 8 e))
    (vcheck "colour by layer" 256 (cond ((dxf 62 e)) (256)))
    (vcheck "no true colour" nil (dxf 420 e)))
  (foreach e (cons wall others) (vcheck "left on its layer" "WALL" (dxf 8 e)))
  (vcheck "PUB_DIM is green" 3 (layer-value 62 "PUB_DIM"))
  (vcheck "lock of WALL" (cond (locked) (0)) (logand 4 (layer-value 70 "WALL"))))
