(vl-load-com)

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

(defun digit-at (s i) (and (> i 0) (wcmatch (substr s i 1) "#")))

;; True if the old size, as a whole, starts at character i.
(defun size-at (s i)
  (and (member (substr s i 7) '("400x250" "400X250"))
       (not (digit-at s (1- i)))
       (not (digit-at s (+ i 7)))))

(defun resized (s / i)
  (setq i 1)
  (while (<= i (- (strlen s) 6))
    (if (size-at s i)
      (setq s (strcat (substr s 1 (1- i)) "500" (substr s (+ i 3))) i (+ i 6)))
    (setq i (1+ i)))
  s)

(defun resize-notes (/ note old new)
  (foreach e (in-model '((0 . "TEXT,MTEXT") (8 . "M-DUCT-TEXT")))
    (setq note (vlax-ename->vla-object e)
          old (vla-get-textstring note)
          new (resized old))
    (if (/= old new) (vla-put-textstring note new))))

(defun c:ductsize () (as-one-step 'resize-notes nil))
