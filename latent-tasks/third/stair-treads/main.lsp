(vl-load-com)

(defun doc () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (doc)) name)))

(defun riser (p q)
  (entmake (list '(0 . "LINE") '(8 . "STAIR") (cons 10 (trans p 1 0)) (cons 11 (trans q 1 0)))))

(defun c:stair (/ a b going n up i)
  (initget 1)
  (setq a (getpoint "\nLeft end of first riser: "))
  (initget 1)
  (setq b (getpoint a "\nRight end of first riser: "))
  (initget 6)
  (setq going (cond ((getdist "\nGoing <250>: ")) (250.0)))
  (initget 7)
  (setq n (getint "\nNumber of risers: ") up (+ (angle a b) (/ pi 2)) i 0)
  (vla-startundomark (doc))
  (ensure-layer "STAIR")
  (repeat n
    (riser (polar a up (* i going)) (polar b up (* i going)))
    (setq i (1+ i)))
  (vla-endundomark (doc))
  (princ))
