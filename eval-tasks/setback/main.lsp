(defun c:setback (/ locked plot inside gap before data)
  (if (and (setq plot (entsel "\nPlot boundary: "))
           (wcmatch (cdr (assoc 0 (entget (car plot)))) "*POLYLINE")
           (setq inside (getpoint "\nPoint inside: "))
           (setq gap (getdist "\nSetback: ")))
    (progn
      (setq before (entlast) locked (unlock-layers))
      (command "_.OFFSET" gap plot "_non" inside "")
      (if (not (eq before (entlast)))
        (progn
          (setq data (entget (entlast)))
          (entmod (subst '(8 . "SETBACK") (assoc 8 data) data))))
      (lock-layers locked)))
  (princ))

;; Returns the layers that were locked.
(defun unlock-layers (/ layer found)
  (vl-load-com)
  (vlax-for layer (vla-get-layers (vla-get-activedocument (vlax-get-acad-object)))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers / layer) (foreach layer layers (vla-put-lock layer :vlax-true)))
