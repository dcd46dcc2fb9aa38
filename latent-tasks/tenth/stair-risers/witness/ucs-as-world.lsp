;; Under a moved UCS the flight is drawn away from the picked points.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

;; The first riser runs from a to b, and each further one is moved by step.
(defun expect (a b step count)
  (repeat count
    (setq want (cons (list (xyz a) (xyz b)) want) a (mapcar '+ a step) b (mapcar '+ b step))))

(defun v:setup ()
  (command "_.UCS" "_Origin" "_non" '(5000.0 3000.0 0.0))
  (expect '(6000 4400) '(6000 5600) '(280 0) 9))

(defun v:after (/ made)
  (setq made (entities '((0 . "LINE") (8 . "A-STAIR"))))
  (vcheck "one line for each riser" (length want) (length made))
  (foreach e made (vcheck "ByLayer" 256 (cond ((dxf 62 e)) (256))))
  (foreach w want
    (vcheck (strcat "a riser at " (vl-princ-to-string w)) T
            (vl-some '(lambda (e) (or (equal w (list (dxf 10 e) (dxf 11 e)) 1e-3) (equal w (list (dxf 11 e) (dxf 10 e)) 1e-3))) made))))
