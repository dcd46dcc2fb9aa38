(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Adds an entity to model space, with its properties ByLayer.
(defun draw (kind layer data)
  (ensure-layer layer)
  (entmakex (append (list (cons 0 kind) '(67 . 0) '(410 . "Model") (cons 8 layer) '(62 . 256) '(6 . "ByLayer") '(370 . -1)) data)))

(defun centre (e) (trans (dxf 10 e) e 0))

(defun concentric (a b) (<= (distance (centre a) (centre b)) 0.001))

(defun largest-first (circles) (vl-sort circles '(lambda (a b) (> (dxf 40 a) (dxf 40 b)))))

(defun cross (e / c reach arm)
  (setq c (centre e) reach (+ (dxf 40 e) 3.0))
  (foreach axis (list (list reach 0.0 0.0) (list 0.0 reach 0.0))
    (setq arm (trans axis e 0 T))
    (draw "LINE" "CENTER" (list (cons 10 (mapcar '- c arm)) (cons 11 (mapcar '+ c arm))))))

(defun c:centrelines (/ done)
  (foreach e (largest-first (select '((0 . "CIRCLE") (8 . "HOLE") (410 . "Model"))))
    (if (not (vl-some '(lambda (other) (concentric e other)) done))
      (progn (cross e) (setq done (cons e done)))))
  (princ))
