(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun plan (p) (list (car p) (cadr p)))

(defun in-model (filter / ss i found)
  (if (setq ss (ssget "_X" (cons '(410 . "Model") filter)))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Returns the layers that were locked.
(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Runs the job as one undo step, and puts the layer locks back whatever happens.
(defun as-one-step (job arguments / *error* locked)
  (defun *error* (message)
    (foreach layer locked (vla-put-lock layer :vlax-true))
    (vla-endundomark (document))
    (if message (princ (strcat "\n" message)))
    (princ))
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (apply job arguments)
  (*error* nil))

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun readable (turn)
  (if (and (> turn (+ (/ pi 2) 1e-6)) (<= turn (+ (* 1.5 pi) 1e-6))) (- turn pi) turn))

(defun put-label (p turn s)
  (entmake (list '(0 . "TEXT") '(67 . 0) '(410 . "Model") '(8 . "S-BEAM-TEXT") (cons 10 p) (cons 11 p) '(40 . 200.0)
                 (cons 1 s) (cons 50 turn) '(72 . 1) '(73 . 0))))

(defun label-beams (/ a b span turn middle)
  (ensure-layer "S-BEAM-TEXT")
  (foreach e (in-model '((0 . "LINE") (8 . "S-BEAM")))
    (setq a (dxf 10 e) b (dxf 11 e) span (distance (plan a) (plan b)))
    (if (> span 1e-6)
      (progn
        (setq turn (readable (angle (plan a) (plan b)))
              middle (mapcar '(lambda (u v) (/ (+ u v) 2.0)) a b))
        (put-label (polar middle (+ turn (/ pi 2)) 100.0) turn (strcat "L=" (decimals (/ span 1000.0) 2)))))))

(defun c:spans () (as-one-step 'label-beams nil))
