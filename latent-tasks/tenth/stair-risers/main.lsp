(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

(defun riser (a b)
  (entmake (list '(0 . "LINE") '(8 . "A-STAIR") '(62 . 256) (cons 10 a) (cons 11 b))))

(defun flight (from to width count / across going i p)
  (setq across (+ (angle from to) (/ pi 2))
        going (/ (distance from to) (1- count))
        i 0)
  (repeat count
    (setq p (polar from (angle from to) (* i going)))
    (riser (trans (polar p across (/ width 2.0)) 1 0) (trans (polar p across (/ width -2.0)) 1 0))
    (setq i (1+ i))))

(defun c:risers (/ from to width count)
  (if (and (setq from (getpoint "\nMidpoint of first riser: "))
           (setq to (getpoint from "\nMidpoint of last riser: "))
           (progn (initget 6) (setq width (getdist "\nWidth: ")))
           (progn (initget 6) (setq count (getint "\nNumber of risers: "))))
    (progn
      (setq to (list (car to) (cadr to) (caddr from)))
      (if (or (< count 2) (equal from to 1e-6))
        (princ "\nA flight needs two different points and at least two risers.")
        (progn (ensure-layer "A-STAIR") (flight from to width count)))))
  (princ))
