(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun in-model (filter / ss i found)
  (if (setq ss (ssget "_X" (cons '(410 . "Model") filter)))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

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

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun describe (e)
  (list (block-name e)
        (trans (dxf 10 e) e 0)
        (trans (list (cos (dxf 50 e)) (sin (dxf 50 e)) 0.0) e 0 T)
        (list (dxf 41 e) (dxf 42 e) (dxf 43 e))
        (trans '(0.0 0.0 1.0) e 0 T)))

(defun same-fitting (a b)
  (and (= (car a) (car b))
       (<= (distance (cadr a) (cadr b)) 1.0)
       (equal (cddr a) (cddr b) 1e-6)))

(defun erase-doubles (/ kept this count)
  (setq count 0)
  (foreach e (in-model '((0 . "INSERT") (8 . "E-LIGHT")))
    (setq this (describe e))
    (if (vl-some '(lambda (other) (same-fitting this other)) kept)
      (progn (entdel e) (setq count (1+ count)))
      (setq kept (cons this kept))))
  (princ (strcat "\n" (itoa count) " doubles erased")))

(defun c:undouble () (as-one-step 'erase-doubles nil))
