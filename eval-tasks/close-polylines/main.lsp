(defun c:bhdk (/ locked ss i data curve)
  (setq locked (unlock-layers))
  (if (setq ss (ssget "_X" '((0 . "LWPOLYLINE,POLYLINE") (8 . "地块") (-4 . "<NOT") (-4 . "&") (70 . 80) (-4 . "NOT>"))))
    (repeat (setq i (sslength ss))
      (setq curve (ssname ss (setq i (1- i))) data (entget curve))
      (if (< (distance (vlax-curve-getstartpoint curve) (vlax-curve-getendpoint curve)) 10.0)
        (entmod (subst (cons 70 (logior 1 (cdr (assoc 70 data)))) (assoc 70 data) data)))))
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
