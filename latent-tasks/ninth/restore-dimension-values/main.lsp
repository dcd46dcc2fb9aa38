(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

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

(defun plain-number-p (s)
  (and (wcmatch s "*#*")
       (not (wcmatch s "*[~0-9.]*"))
       (not (wcmatch s "*`.*`.*"))))

(defun restore (/ dimension)
  (foreach e (select '((0 . "DIMENSION,ARC_DIMENSION,LARGE_RADIAL_DIMENSION")))
    (setq dimension (vlax-ename->vla-object e))
    (if (plain-number-p (vla-get-textoverride dimension))
      (vla-put-textoverride dimension ""))))

(defun c:truedims ()
  (editing 'restore nil)
  (princ))
