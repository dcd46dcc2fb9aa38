(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun doc () (vla-get-activedocument (vlax-get-acad-object)))

(defun ss-list (ss / i found)
  (if ss (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (doc)) name)))

(defun centre-line (c v)
  (entmake (list '(0 . "LINE") '(8 . "CL") '(62 . 256) '(6 . "ByLayer") (cons 10 (mapcar '- c v)) (cons 11 (mapcar '+ c v)))))

(defun c:centrelines (/ ss c r)
  (if (setq ss (ssget '((0 . "CIRCLE"))))
    (progn
      (vla-startundomark (doc))
      (ensure-layer "CL")
      (foreach e (ss-list ss)
        (setq c (trans (dxf 10 e) e 0) r (+ (dxf 40 e) 3.0))
        (centre-line c (list r 0.0 0.0))
        (centre-line c (list 0.0 r 0.0)))
      (vla-endundomark (doc))))
  (princ))
