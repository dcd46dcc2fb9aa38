;; The risers take the current colour when that is not ByLayer.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun anywhere (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun joins (e p q)
  (or (and (equal (dxf 10 e) (xyz p) 1e-3) (equal (dxf 11 e) (xyz q) 1e-3))
      (and (equal (dxf 10 e) (xyz q) 1e-3) (equal (dxf 11 e) (xyz p) 1e-3))))

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (setvar "CECOLOR" "1")
  (flight '(1000 2000) '(3500 2000) '(0 500) 11))

;; World points; half is the step from the middle of a riser to its end.
(defun flight (p q half count / i middle)
  (setq i 0.0)
  (repeat count
    (setq middle (mapcar '(lambda (a b) (+ a (* (- b a) (/ i (1- count))))) p q) i (1+ i))
    (expect (list (mapcar '+ middle half) (mapcar '- middle half)))))

(defun v:after (/ made)
  (setq made (anywhere '((0 . "LINE") (8 . "A-STAIR"))))
  (vcheck "number of risers" (length want) (length made))
  (foreach e made (vcheck "colour ByLayer" 256 (cond ((dxf 62 e)) (256))))
  (foreach ends want
    (vcheck (strcat "a riser at " (vl-princ-to-string ends)) T (vl-some '(lambda (e) (joins e (car ends) (cadr ends))) made))))
