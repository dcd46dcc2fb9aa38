(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-pline (layer flags points)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length points)) (cons 70 flags))
            (mapcar '(lambda (p) (list 10 (float (car p)) (float (cadr p)))) points))))

(defun has-point (p points) (vl-some '(lambda (q) (equal (xyz p) q 1e-6)) points))

(defun v:setup ()
  (make-pline "PLATE" 1 '((0 0) (300 0) (300 200) (0 200)))
  (setq want '((100 40) (180 40) (180 60) (100 60) (90 50) (190 50))))

(defun v:after (/ made e points)
  (setq made (entities '((0 . "*POLYLINE") (8 . "CUT"))))
  (vcheck "one polyline" 1 (length made))
  (if (setq e (car made))
    (progn
      (vcheck "closed" 1 (logand 1 (dxf 70 e)))
      (vnear "four segments" 4.0 (vlax-curve-getendparam e) 1e-9)
      (vnear "no width" 0.0 (vla-get-constantwidth (vlax-ename->vla-object e)) 1e-9)
      (setq points (mapcar '(lambda (u) (vlax-curve-getpointatparam e u)) '(0 0.5 1 1.5 2 2.5 3 3.5)))
      (foreach p want (vcheck (strcat "passes through " (vl-princ-to-string p)) T (has-point p points))))))
