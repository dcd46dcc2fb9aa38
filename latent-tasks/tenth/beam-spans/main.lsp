(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Returns the layers that were locked.
(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers) (foreach layer layers (vla-put-lock layer :vlax-true)))

(defun flat (p) (list (car p) (cadr p) 0.0))

(defun readable (a)
  (if (and (> a (+ (/ pi 2) 1e-6)) (<= a (+ (* 1.5 pi) 1e-6))) (- a pi) a))

(defun put-label (p turn s)
  (entmake (list '(0 . "TEXT") '(8 . "S-SPAN") '(410 . "Model") (cons 7 (getvar "TEXTSTYLE")) (cons 10 p) (cons 11 p)
                 '(40 . 250.0) (cons 1 s) (cons 50 turn) '(72 . 1) '(73 . 1))))

(defun label-beam (e / a b turn middle span)
  (setq a (flat (group 10 e)) b (flat (group 11 e))
        turn (readable (angle a b))
        middle (mapcar '(lambda (u v) (/ (+ u v) 2.0)) a b)
        span (distance a b))
  (if (> span 1e-6)
    (put-label (polar middle (+ turn (/ pi 2)) 100.0) turn (itoa (fix (+ span 0.5))))))

(defun c:spans (/ locked)
  (ensure-layer "S-SPAN")
  (setq locked (unlock-layers))
  (foreach e (select '((0 . "TEXT") (8 . "S-SPAN") (410 . "Model"))) (entdel e))
  (foreach e (select '((0 . "LINE") (8 . "S-BEAM") (410 . "Model"))) (label-beam e))
  (lock-layers locked)
  (princ))
