(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun plan (p) (list (car p) (cadr p)))

(defun in-model (filter / ss i found)
  (if (setq ss (ssget "_X" (cons '(410 . "Model") filter)))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Returns the layers that were locked.
(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Runs the job as one undo step, and puts the layer locks back whatever happens.
(defun as-one-step (job arguments / *error* locked)
  (defun *error* (message)
    (foreach layer locked (vla-put-lock layer :vlax-true))
    (vla-endundomark (document))
    (if message (princ (strcat "\n" message)))
    (princ))
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (apply job arguments)
  (*error* nil))

(defun crossing (pipe wall)
  (inters (plan (dxf 10 pipe)) (plan (dxf 11 pipe)) (plan (dxf 10 wall)) (plan (dxf 11 wall))))

(defun draw-sleeves (/ walls taken p)
  (ensure-layer "P-SLEEVE")
  (setq walls (in-model '((0 . "LINE") (8 . "S-WALL-CL")))
        taken (mapcar '(lambda (e) (plan (trans (dxf 10 e) e 0))) (in-model '((0 . "CIRCLE") (8 . "P-SLEEVE")))))
  (foreach pipe (in-model '((0 . "LINE") (8 . "P-PIPE")))
    (foreach wall walls
      (if (and (setq p (crossing pipe wall))
               (not (vl-some '(lambda (q) (<= (distance (plan p) q) 1.0)) taken)))
        (progn
          (entmake (list '(0 . "CIRCLE") '(67 . 0) '(410 . "Model") '(8 . "P-SLEEVE") (list 10 (car p) (cadr p) 0.0) '(40 . 75.0)))
          (setq taken (cons (plan p) taken)))))))

(defun c:sleeves () (as-one-step 'draw-sleeves nil))
