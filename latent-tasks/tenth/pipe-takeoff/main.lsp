(vl-load-com)

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun curve-length (e) (vlax-curve-getdistatparam e (vlax-curve-getendparam e)))

;; Polygon and polyface meshes are POLYLINEs too.
(defun mesh-p (e) (and (= (group 0 e) "POLYLINE") (/= 0 (logand 80 (group 70 e)))))

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun pipes ()
  (vl-remove-if 'mesh-p (select '((0 . "LINE,ARC,LWPOLYLINE,POLYLINE") (8 . "P-*") (410 . "Model")))))

(defun c:pipes (/ totals name run entry)
  (foreach e (pipes)
    (setq name (group 8 e) run (curve-length e))
    (setq totals (if (setq entry (assoc name totals))
                   (subst (cons name (+ (cdr entry) run)) entry totals)
                   (cons (cons name run) totals))))
  (foreach entry (vl-sort totals '(lambda (a b) (< (strcase (car a)) (strcase (car b)))))
    (princ (strcat "\n" (car entry) ": " (decimals (/ (cdr entry) 1000.0) 2) " m")))
  (princ))
