;; The holes take the current colour when that is not ByLayer.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun world (e) (trans (dxf 10 e) e 0))

;; centre is in the UCS.
(defun expect (centre pcd count size / i)
  (setq i 0 radius (/ size 2.0))
  (repeat count
    (setq want (cons (trans (polar (xyz centre) (/ (* 2 pi i) count) (/ pcd 2.0)) 1 0) want) i (1+ i))))

(defun v:after (/ made)
  (setq made (entities '((0 . "CIRCLE") (8 . "HOLES"))))
  (vcheck "number of holes" (length want) (length made))
  (foreach e made
    (vnear "radius" radius (dxf 40 e) 1e-9)
    (vcheck "colour ByLayer" 256 (cond ((dxf 62 e)) (256)))
    (vcheck "parallel to the UCS" T (equal (trans '(0.0 0.0 1.0) 1 0 T) (dxf 210 e) 1e-9)))
  (foreach p want
    (vcheck (strcat "a hole at " (vl-princ-to-string p)) T (vl-some '(lambda (e) (equal p (world e) 1e-6)) made))))

(defun v:setup ()
  (setvar "CECOLOR" "1")
  (expect '(100 80) 120 6 14))
