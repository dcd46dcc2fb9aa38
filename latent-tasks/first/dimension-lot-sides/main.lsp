(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun model () (vla-get-modelspace (document)))

(defun obj (e) (vlax-ename->vla-object e))

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun finish (layers)
  (foreach layer layers (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (princ))

(defun corners (e)
  (mapcar '(lambda (pair) (trans (list (cadr pair) (caddr pair) (cond ((dxf 38 e)) (0.0))) e 0))
          (vl-remove-if-not '(lambda (pair) (= (car pair) 10)) (entget e))))

(defun dimension-side (a b / spot)
  (setq spot (polar (mapcar '(lambda (u v) (/ (+ u v) 2.0)) a b) (+ (angle a b) (/ pi 2.0)) 800.0))
  (vla-put-layer (vla-adddimaligned (model) (vlax-3d-point a) (vlax-3d-point b) (vlax-3d-point spot)) "LOT-DIM"))

(defun c:lotdims (/ *error* locked points i)
  (defun *error* (message) (finish locked) (princ (strcat "\n" message)) (princ))
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (ensure-layer "LOT-DIM")
  (foreach e (select (list '(0 . "LWPOLYLINE") '(8 . "LOT") '(410 . "Model")))
    (setq points (corners e) i 0)
    (if (= 1 (logand 1 (dxf 70 e))) (setq points (append points (list (car points)))))
    (while (cdr points)
      (if (and (equal 0.0 (vla-getbulge (obj e) i) 1e-9) (> (distance (car points) (cadr points)) 1e-6))
        (dimension-side (car points) (cadr points)))
      (setq points (cdr points) i (1+ i))))
  (finish locked))
