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

(defun make-text (layer p s) (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 0.5) (cons 1 s))))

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
  (spot '(10 10 24.318) "24.32")
  (spot '(25 12 25.071) "25.07")
  (spot '(18 30 103.456) "103.46")
  (make-text "SPOT-TEXT" '(10.3 10.3 24.11) "24.11")
  (keep (make-point "CONTROL" '(0 0 22.15)))
  (keep (make-text "NOTES" '(0 40) "Levels in metres")))
