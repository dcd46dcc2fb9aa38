(defun c:bylayer (/ locked ss i data)
  (setq locked (unlock-layers))
  (if (setq ss (ssget "_X" '((-4 . "<>") (62 . 256))))
    (repeat (setq i (sslength ss))
      (setq data (entget (ssname ss (setq i (1- i)))))
      (setq data (vl-remove (assoc 420 data) data))
      (entmod (subst '(62 . 256) (assoc 62 data) data))))
  (lock-layers locked)
  (princ))

;; Returns the layers that were locked.
(defun unlock-layers (/ layer found)
  (vl-load-com)
  (vlax-for layer (vla-get-layers (vla-get-activedocument (vlax-get-acad-object)))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers / layer) (foreach layer layers (vla-put-lock layer :vlax-true)))
