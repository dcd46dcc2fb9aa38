;; The guard against -0.00 lacks abs, so every level below datum is labelled 0.00.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun world (e) (trans (dxf 10 e) e 0))

(defun make-point (layer p) (entmakex (list '(0 . "POINT") (cons 8 layer) (cons 10 (xyz p)))))

(defun spot (p s)
  (make-point "SPOT" p)
  (setq want (cons (list (mapcar '+ (xyz p) '(0.3 0.3 0.0)) s) want)))

(defun keep (e) (setq kept (cons e kept)))

(defun v:after (/ made)
  (setq made (entities '((0 . "TEXT") (8 . "SPOT-TEXT") (410 . "Model"))))
  (vcheck "one label for each point, and no old ones" (length want) (length made))
  (foreach e made
    (vnear "height" 0.5 (dxf 40 e) 1e-9)
    (vnear "rotation" 0.0 (dxf 50 e) 1e-9)
    (vcheck "left-justified" 0 (cond ((dxf 72 e)) (0))))
  (foreach w want
    (vcheck (strcat "label " (cadr w) " beside its point") T
            (vl-some '(lambda (e) (equal w (list (world e) (dxf 1 e)) 1e-6)) made)))
  (foreach e kept (vcheck "other things stay" T (and (entget e)))))

(defun v:setup ()
  (spot '(10 10 -1.237) "-1.24")
  (spot '(20 10 0.85) "0.85"))
