(vl-load-com)

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

;; Adds to a running total in an association list.
(defun tally (key amount totals / old)
  (if (setq old (assoc key totals))
    (subst (cons key (+ (cdr old) amount)) old totals)
    (cons (cons key amount) totals)))

(defun mesh-p (e) (and (= (group 0 e) "POLYLINE") (/= 0 (logand 80 (group 70 e)))))

(defun run-length (e) (cond ((vlax-curve-getdistatparam e (vlax-curve-getendparam e))) (0.0)))

(defun c:pipetotals (/ totals)
  (foreach e (select '((0 . "LINE,ARC,LWPOLYLINE,POLYLINE") (8 . "P-*") (410 . "Model")))
    (if (not (mesh-p e))
      (setq totals (tally (group 8 e) (/ (run-length e) 1000.0) totals))))
  (foreach row (vl-sort totals '(lambda (a b) (< (strcase (car a)) (strcase (car b)))))
    (princ (strcat "\n" (car row) ": " (decimals (cdr row) 1) " m")))
  (if (not totals) (princ "\nNo pipes found."))
  (princ))
