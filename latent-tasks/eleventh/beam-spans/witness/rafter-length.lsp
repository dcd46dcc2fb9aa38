;; A sloping beam is labelled with its true length and not its span in plan.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun plan (p) (list (car p) (cadr p)))

(defun in-model (filter / ss i found)
  (if (setq ss (ssget "_X" (cons '(410 . "Model") filter)))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-line (layer p q) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz p)) (cons 11 (xyz q)))))

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (beam '(0 0 3000) '(6000 0 5500) "L=6.00" '(3000 100) 0))

(defun beam (a b s p degrees) (make-line "S-BEAM" a b) (expect (list s p (* pi (/ degrees 180.0)))))

(defun v:after (/ made e)
  (setq made (in-model '((0 . "TEXT") (8 . "S-BEAM-TEXT"))))
  (vcheck "one label for each beam" (length want) (length made))
  (foreach item want
    (setq e (vl-some '(lambda (x) (if (equal (plan (dxf 11 x)) (cadr item) 1e-3) x)) made))
    (vcheck (strcat "a label at " (vl-princ-to-string (cadr item))) T (and e))
    (if e
      (progn
        (vcheck "wording, height and centring" (list (car item) 200.0 1) (list (dxf 1 e) (dxf 40 e) (dxf 72 e)))
        (vnear "direction" 1.0 (cos (- (dxf 50 e) (caddr item))) 1e-8)))))
