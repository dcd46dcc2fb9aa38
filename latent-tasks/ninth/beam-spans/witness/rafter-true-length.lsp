;; A sloping beam is labelled with its true length and not its plan length.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-line (layer a b more)
  (entmakex (append (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b))) more)))

(defun v:setup ()
  (beam '(0 0 3000) '(6000 0 4000) "L=6000" '(3000 100 3500) 0))

(defun beam (a b s p turn)
  (make-line "S-BEAM" a b nil)
  (setq want (cons (list s p turn) want)))

(defun v:after (/ made label)
  (setq made (entities '((0 . "TEXT") (8 . "S-BEAM-TEXT"))))
  (vcheck "one label for each beam" (length want) (length made))
  (foreach w want
    (setq label (car (vl-member-if '(lambda (e) (equal (xyz (cadr w)) (dxf 11 e) 0.01)) made)))
    (vcheck (strcat (car w) " is in place") T (and label))
    (if label
      (progn
        (vcheck "text, height and justification" (list (car w) 250.0 1 1) (mapcar '(lambda (c) (dxf c label)) '(1 40 72 73)))
        (vnear "direction" (list (cos (caddr w)) (sin (caddr w))) (list (cos (dxf 50 label)) (sin (dxf 50 label))) 1e-6)))))
