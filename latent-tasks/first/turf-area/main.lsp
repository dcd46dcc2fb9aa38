(vl-load-com)

(defun obj (e) (vlax-ename->vla-object e))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun fixed (x places / digits cut)
  ;; Exactly so many decimals, whatever DIMZIN and LUNITS are.
  (setq digits (rtos (* (abs x) (expt 10.0 places)) 2 0))
  (while (<= (strlen digits) places) (setq digits (strcat "0" digits)))
  (setq cut (- (strlen digits) places))
  (strcat (if (and (minusp x) (> (atof digits) 0)) "-" "")
          (substr digits 1 cut) "." (substr digits (1+ cut))))

(defun c:turf (/ total)
  (setq total 0.0)
  (foreach e (select (list '(0 . "HATCH") '(8 . "L-TURF") '(410 . "Model")))
    (setq total (+ total (vla-get-area (obj e)))))
  (princ (strcat "\nTurf: " (fixed (/ total 1e6) 2) " m2"))
  (princ))
