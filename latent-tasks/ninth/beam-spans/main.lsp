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

(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (and (= (vla-get-lock layer) :vlax-true) (not (wcmatch (vla-get-name layer) "*|*")))
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Runs a job as one undo step, and puts the layer locks back whatever happens.
(defun as-one-edit (job arguments / locked outcome)
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (setq outcome (vl-catch-all-apply job arguments))
  (foreach layer locked (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (if (vl-catch-all-error-p outcome) (princ (strcat "\nError: " (vl-catch-all-error-message outcome))))
  (princ))

(defun in-plan (p) (list (car p) (cadr p) 0.0))

;; More than -90 degrees, up to and including 90.
(defun readable (a)
  (cond ((> a (+ (* 1.5 pi) 1e-6)) a)
        ((> a (+ (* 0.5 pi) 1e-6)) (- a pi))
        (a)))

(defun write-label (p turn s)
  (entmake (list '(0 . "TEXT") '(67 . 0) '(410 . "Model") '(8 . "S-BEAM-TEXT") (cons 10 p) (cons 11 p) '(40 . 250.0)
                 (cons 1 s) (cons 50 turn) '(72 . 1) '(73 . 1))))

(defun label-beams (/ a b span turn p s)
  (ensure-layer "S-BEAM-TEXT")
  (foreach e (select '((0 . "LINE") (8 . "S-BEAM") (410 . "Model")))
    (setq a (group 10 e) b (group 11 e) span (distance (in-plan a) (in-plan b)))
    (if (> span 1e-6)
      (progn
        (setq turn (readable (angle (in-plan a) (in-plan b)))
              p (polar (mapcar '(lambda (u v) (/ (+ u v) 2.0)) a b) (+ turn (/ pi 2)) 100.0)
              s (strcat "L=" (itoa (fix (+ span 0.5)))))
        (write-label p turn s)))))

(defun c:beamspans () (as-one-edit 'label-beams nil))
