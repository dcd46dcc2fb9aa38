(defun c:bgzj (/ locked step zeros ss i data level)
  (if (and (setq step (getreal "\n增量: ")) (setq ss (ssget "_X" '((0 . "TEXT") (8 . "标高")))))
    (progn
      (setq zeros (getvar "DIMZIN") locked (unlock-layers))
      (setvar "DIMZIN" 0)
      (repeat (setq i (sslength ss))
        (setq data (entget (ssname ss (setq i (1- i)))))
        (if (setq level (distof (cdr (assoc 1 data)) 2))
          (entmod (subst (cons 1 (rtos (+ level step) 2 3)) (assoc 1 data) data))))
      (lock-layers locked)
      (setvar "DIMZIN" zeros)))
  (princ))

;; Returns the layers that were locked.
(defun unlock-layers (/ layer found)
  (vl-load-com)
  (vlax-for layer (vla-get-layers (vla-get-activedocument (vlax-get-acad-object)))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers / layer) (foreach layer layers (vla-put-lock layer :vlax-true)))
