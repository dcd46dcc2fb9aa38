(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Adds an entity to model space, with its properties ByLayer.
(defun draw (kind layer data)
  (ensure-layer layer)
  (entmakex (append (list (cons 0 kind) '(67 . 0) '(410 . "Model") (cons 8 layer) '(62 . 256) '(6 . "ByLayer") '(370 . -1)) data)))

;; p is in the current UCS.
(defun ring (layer p radius / normal)
  (setq normal (trans '(0.0 0.0 1.0) 1 0 T))
  (draw "CIRCLE" layer (list (cons 10 (trans p 1 normal)) (cons 40 radius) (cons 210 normal))))

(defun c:boltcircle (/ centre pcd n size i)
  (initget 1)
  (setq centre (getpoint "\nCentre of the flange: "))
  (initget 7)
  (setq pcd (getdist "\nPitch circle diameter: "))
  (initget 7)
  (setq n (getint "\nNumber of holes: "))
  (initget 7)
  (setq size (getdist "\nHole diameter: "))
  (ring "PCD" centre (/ pcd 2.0))
  (setq i 0)
  (repeat n
    (ring "HOLES" (polar centre (/ (* 2.0 pi i) n) (/ pcd 2.0)) (/ size 2.0))
    (setq i (1+ i)))
  (princ))
