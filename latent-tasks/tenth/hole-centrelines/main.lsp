(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun members (ss / i found)
  (if ss
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Runs job as one undo step with the layers unlocked, and locks them again even if it fails.
(defun with-edit (job / locked outcome)
  (vla-startundomark (document))
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq locked (cons layer locked)))))
  (setq outcome (vl-catch-all-apply job nil))
  (foreach layer locked (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (if (vl-catch-all-error-p outcome) (princ (strcat "\nError: " (vl-catch-all-error-message outcome)))))

;; One (centre radius) for each place, with the largest radius found there.
(defun holes (circles / c r old found)
  (foreach e circles
    (setq c (trans (group 10 e) e 0)
          r (group 40 e)
          old (car (vl-member-if '(lambda (h) (equal (car h) c 1e-6)) found)))
    (cond ((not old) (setq found (cons (list c r) found)))
          ((> r (cadr old)) (setq found (subst (list c r) old found)))))
  found)

(defun centre-line (a b)
  (entmake (list '(0 . "LINE") '(8 . "CENTER") '(62 . 256) '(6 . "ByLayer") (cons 10 a) (cons 11 b))))

(defun draw-centres (/ reach)
  (ensure-layer "CENTER")
  (foreach hole (holes picked)
    (setq reach (+ (cadr hole) 3.0))
    (foreach arm (list (list reach 0.0 0.0) (list 0.0 reach 0.0))
      (centre-line (mapcar '- (car hole) arm) (mapcar '+ (car hole) arm)))))

(defun c:centres (/ picked)
  (if (setq picked (members (ssget '((0 . "CIRCLE")))))
    (with-edit 'draw-centres))
  (princ))
