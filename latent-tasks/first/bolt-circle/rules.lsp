(defun v:rules (/ c r n i a p z space hits)
  (setq c (v:formula "input1") r (/ (v:formula "input2") 2.0) n (fix (v:formula "input3")) i 0
        z (trans '(0.0 0.0 1.0) 1 0 T)
        space (if (= 1 (getvar "CVPORT")) (getvar "CTAB") "Model"))
  (repeat n
    (setq a (/ (* 2 pi i) n) i (1+ i) hits 0
          p (mapcar '+ c (trans (list (* r (cos a)) (* r (sin a)) 0.0) 1 0 T)))
    (foreach e (v:added "circle")
      (if (< (distance p (v:prop e "center")) 1e-5) (setq hits (1+ hits))))
    (vcheck (strcat "one hole at place " (itoa i)) 1 hits))
  (foreach e (v:added "circle")
    (vnear "hole is parallel to the UCS" 1.0 (abs (apply '+ (mapcar '* z (v:prop e "normal")))) 1e-8)
    (vcheck "hole is in the current space" (strcase space) (strcase (v:prop e "space")))))
