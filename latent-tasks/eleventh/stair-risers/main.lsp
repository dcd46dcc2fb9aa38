(vl-load-com)

(defun plan (p) (list (car p) (cadr p)))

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

(defun riser (a b)
  (entmake (list '(0 . "LINE") '(8 . "A-STAIR") '(62 . 256) (cons 10 (trans a 1 0)) (cons 11 (trans b 1 0)))))

(defun draw-flight (p q width count / heading going i middle)
  (ensure-layer "A-STAIR")
  (setq heading (angle p q)
        going (/ (distance (plan p) (plan q)) (1- count))
        i 0)
  (repeat count
    (setq middle (polar p heading (* i going)) i (1+ i))
    (riser (polar middle (+ heading (/ pi 2)) (/ width 2.0))
           (polar middle (- heading (/ pi 2)) (/ width 2.0)))))

(defun c:risers (/ p q width count)
  (if (and (setq p (getpoint "\nMiddle of the first riser: "))
           (setq q (getpoint p "\nMiddle of the last riser: "))
           (progn (initget 6) (setq width (getdist "\nWidth of the flight: ")))
           (progn (initget 6) (setq count (getint "\nNumber of risers: "))))
    (if (or (< count 2) (equal (plan p) (plan q) 1e-6))
      (princ "\nA flight needs two different points and at least two risers.")
      (as-one-step 'draw-flight (list p q width count))))
  (princ))
