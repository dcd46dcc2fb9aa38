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

(defun column-p (e)
  (or (= (dxf 0 e) "CIRCLE")
      (and (= 1 (logand 1 (dxf 70 e))) (= 0 (logand 88 (dxf 70 e))))))

(defun level (e) (if (= (dxf 0 e) "LWPOLYLINE") (cond ((dxf 38 e)) (0.0)) (caddr (dxf 10 e))))

(defun c:fillcolumns (/ *error* locked fill)
  (defun *error* (message) (finish locked) (princ (strcat "\n" message)) (princ))
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (ensure-layer "COLU-HATCH")
  (foreach e (select (list '(0 . "CIRCLE,LWPOLYLINE,POLYLINE") '(8 . "COLU") '(410 . "Model")))
    (if (column-p e)
      (progn
        (setq fill (vla-addhatch (model) 1 "SOLID" :vlax-false))
        (if (not (equal (vlax-get fill 'Normal) (vlax-get (obj e) 'Normal) 1e-9))
          (vla-put-normal fill (vla-get-normal (obj e))))
        (vla-put-elevation fill (level e))
        (vlax-invoke fill 'AppendOuterLoop (list (obj e)))
        (vla-evaluate fill)
        (vla-put-layer fill "COLU-HATCH")
        (vla-put-color fill 256))))
  (finish locked))
