(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun in-model (filter / ss i found)
  (if (setq ss (ssget "_X" (cons '(410 . "Model") filter)))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun mesh-p (e) (and (= (dxf 0 e) "POLYLINE") (/= 0 (logand 80 (dxf 70 e)))))

(defun run-length (e)
  (cond ((vlax-curve-getdistatparam e (vlax-curve-getendparam e))) (0.0)))

(defun c:pipetotals (/ totals layer old)
  (foreach e (in-model '((0 . "LINE,ARC,LWPOLYLINE,POLYLINE")))
    (setq layer (dxf 8 e))
    (if (and (wcmatch (strcase layer) "P-*") (not (mesh-p e)))
      (setq totals (if (setq old (assoc layer totals))
                     (subst (cons layer (+ (cdr old) (run-length e))) old totals)
                     (cons (cons layer (run-length e)) totals)))))
  (if totals
    (foreach layer (acad_strlsort (mapcar 'car totals))
      (princ (strcat "\n" layer ": " (decimals (/ (cdr (assoc layer totals)) 1000.0) 2) " m")))
    (princ "\nNo pipes found."))
  (princ))
