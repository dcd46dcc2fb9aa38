(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Returns the layers that were locked.
(defun open-locks (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Calls job as one undo step, with the layers unlocked meanwhile.
(defun editing (job args / *error* finish locked)
  (defun finish ()
    (foreach layer locked (vla-put-lock layer :vlax-true))
    (vla-endundomark (document)))
  (defun *error* (message) (finish) (princ (strcat "\n" message)) (princ))
  (vla-startundomark (document))
  (setq locked (open-locks))
  (apply job args)
  (finish))

(defun plant (p size / shrub)
  (setq shrub (vla-insertblock (vla-get-modelspace (document)) (vlax-3d-point p) "SHRUB" size size size 0.0))
  (vla-put-normal shrub (vlax-3d-point 0.0 0.0 1.0))
  (vla-put-insertionpoint shrub (vlax-3d-point p))
  (vla-put-rotation shrub 0.0)
  (vla-put-layer shrub "L-SHRUB"))

(defun replace-circles ()
  (foreach e (select '((0 . "CIRCLE") (8 . "L-SKETCH") (410 . "Model")))
    (ensure-layer "L-SHRUB")
    (plant (trans (group 10 e) e 0) (* 2.0 (group 40 e)))
    (vla-delete (vlax-ename->vla-object e))))

(defun c:shrubs ()
  (if (tblsearch "BLOCK" "SHRUB")
    (editing 'replace-circles nil)
    (princ "\nThe drawing has no SHRUB block."))
  (princ))
