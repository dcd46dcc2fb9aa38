(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun plan (p) (list (car p) (cadr p)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Calls a function as one undo step with the layers unlocked, and locks them again whatever happens.
(defun editing (job / locked outcome)
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (setq outcome (vl-catch-all-apply job nil))
  (foreach layer locked (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (if (vl-catch-all-error-p outcome) (princ (strcat "\n" (vl-catch-all-error-message outcome)))))

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

;; Each edge as (start middle end), in plan.
(defun edges (e / i found)
  (setq i 0)
  (repeat (fix (+ 0.5 (vlax-curve-getendparam e)))
    (setq found (cons (mapcar '(lambda (k) (plan (vlax-curve-getpointatparam e (+ i k)))) '(0.0 0.5 1.0)) found)
          i (1+ i)))
  found)

(defun side (a b p)
  (- (* (- (car b) (car a)) (- (cadr p) (cadr a))) (* (- (cadr b) (cadr a)) (- (car p) (car a)))))

;; Whether a ray from p toward +X crosses the chord.
(defun crosses (p a b)
  (cond ((and (<= (cadr a) (cadr p)) (< (cadr p) (cadr b))) (plusside a b p))
        ((and (<= (cadr b) (cadr p)) (< (cadr p) (cadr a))) (plusside b a p))))

(defun plusside (a b p) (> (side a b p) 0.0))

;; Whether p lies between an arc and its chord: there the chord looks wider than it does from the arc.
(defun in-bulge (p a m b)
  (and (> (abs (side a b m)) (* 1e-6 (distance a b)))
       (eq (plusside a b p) (plusside a b m))
       (< (cos (- (angle p a) (angle p b))) (cos (- (angle m a) (angle m b))))))

(defun inside (p outline / odd)
  ;; A nudge keeps the point off the chords.
  (setq p (mapcar '+ p '(1.3e-6 0.7e-6)))
  (foreach edge outline
    (if (crosses p (car edge) (caddr edge)) (setq odd (not odd)))
    (if (apply 'in-bulge (cons p edge)) (setq odd (not odd))))
  odd)

(defun trunk (e) (plan (trans (dxf 10 e) e 0)))

(defun fell (/ outline)
  (setq outline (edges area))
  (foreach e (select '((0 . "INSERT") (410 . "Model")))
    (if (and (= (block-name e) "TREE") (inside (trunk e) outline))
      (entdel e))))

(defun c:cleartrees (/ area)
  (setq area (car (entsel "\nPick the clearance area: ")))
  (if (and area (wcmatch (dxf 0 area) "LWPOLYLINE,POLYLINE") (zerop (logand 80 (dxf 70 area))) (vlax-curve-isclosed area))
    (editing 'fell)
    (princ "\nThat is not a closed polyline."))
  (princ))
