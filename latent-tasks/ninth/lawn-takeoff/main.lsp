(vl-load-com)

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun decimals (x places / dimzin s)
  (if (< (abs x) (* 0.5 (expt 0.1 places))) (setq x 0.0))
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun lawn-p (e)
  (cond ((= (group 0 e) "CIRCLE"))
        ((= (group 0 e) "ELLIPSE") (vlax-curve-isclosed e))
        ((= 1 (logand 89 (group 70 e))))))

(defun area-of (e) (vla-get-area (vlax-ename->vla-object e)))

(defun c:lawn (/ lawns total)
  (setq lawns (vl-remove-if-not 'lawn-p (select '((0 . "LWPOLYLINE,POLYLINE,CIRCLE,ELLIPSE") (8 . "L-LAWN") (410 . "Model"))))
        total 0.0)
  (foreach e lawns (setq total (+ total (area-of e))))
  (princ (strcat "\nLawn: " (decimals (/ total 1e6) 2) " m2, areas: " (itoa (length lawns)) "\n"))
  (princ))
