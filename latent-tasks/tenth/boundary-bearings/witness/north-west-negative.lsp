;; A line that runs to the north-west is given the bearing of its mirror image in the north-east.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun expect (item) (setq want (append want (list item))))

(defun leg (a b s)
  (make-line "BOUNDARY" a b)
  (expect (list s (mapcar '(lambda (u v) (/ (+ u v) 2.0)) (xyz a) (xyz b)))))

(defun v:setup ()
  (leg '(0 0) '(-30 40) "323%%d07'48\" 50.00"))

(defun v:after (/ made e)
  (setq made (entities '((0 . "TEXT") (8 . "BEARINGS") (410 . "Model"))))
  (vcheck "one label for each line" (length want) (length made))
  (foreach item want
    (setq e (car (vl-member-if '(lambda (x) (equal (dxf 10 x) (cadr item) 1e-6)) made)))
    (vcheck "the label at the midpoint" (car item) (if e (dxf 1 e)))
    (if e (vnear "height and rotation" '(2.0 0.0) (list (dxf 40 e) (dxf 50 e)) 1e-9))))
