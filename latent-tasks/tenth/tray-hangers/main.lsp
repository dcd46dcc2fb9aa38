(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Returns the layers that were locked.
(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers) (foreach layer layers (vla-put-lock layer :vlax-true)))

(defun curve-length (e) (vlax-curve-getdistatparam e (vlax-curve-getendparam e)))

;; Polygon and polyface meshes are POLYLINEs too.
(defun mesh-p (e) (and (= (group 0 e) "POLYLINE") (/= 0 (logand 80 (group 70 e)))))

(defun direction (e along / d)
  (setq d (vlax-curve-getfirstderiv e (vlax-curve-getparamatdist e along)))
  (angle '(0.0 0.0) (list (car d) (cadr d))))

(defun hanger (p turn / new)
  (setq new (vla-insertblock (vla-get-modelspace (document)) (vlax-3d-point p) "HANGER" 1.0 1.0 1.0 0.0))
  (vla-put-normal new (vlax-3d-point '(0.0 0.0 1.0)))
  (vla-put-insertionpoint new (vlax-3d-point p))
  (vla-put-rotation new turn)
  (vla-put-layer new "E-HANG"))

(defun hang-run (e / total along)
  (setq total (curve-length e) along 1500.0)
  (while (< along (- total 1e-6))
    (hanger (vlax-curve-getpointatdist e along) (direction e along))
    (setq along (+ along 1500.0))))

(defun c:hangers (/ ss i e locked)
  (cond ((not (tblsearch "BLOCK" "HANGER")) (princ "\nThere is no block HANGER in this drawing."))
        ((setq ss (ssget '((0 . "LINE,ARC,LWPOLYLINE,POLYLINE") (410 . "Model"))))
         (ensure-layer "E-HANG")
         (setq locked (unlock-layers))
         (repeat (setq i (sslength ss))
           (setq e (ssname ss (setq i (1- i))))
           (if (not (mesh-p e)) (hang-run e)))
         (lock-layers locked)))
  (princ))
