(defun c:toanno (/ locked ss i data)
  (setq locked (unlock-layers))
  (if (setq ss (ssget "_X" '((0 . "TEXT,MTEXT"))))
    (repeat (setq i (sslength ss))
      (setq data (entget (ssname ss (setq i (1- i)))))
      (entmod (subst '(8 . "A-ANNO") (assoc 8 data) data))))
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
