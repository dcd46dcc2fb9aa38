(defun r:holds (what ok) (vcheck what T (if ok T nil)))
(defun v:rules (/ c r n k holes want z)
  (setq c (trans (v:formula "input1") 0 1)
        r (/ (v:formula "input2") 2.0)
        n (fix (v:formula "input3"))
        z (trans '(0.0 0.0 1.0) 1 0 T)
        holes (v:added "circle")
        k 0)
  (repeat n
    (setq want (trans (polar c (/ (* 2 pi k) n) r) 1 0) k (1+ k))
    (r:holds (strcat "hole " (itoa k) " is at its place, counted from UCS X, at the height of the centre")
            (vl-some '(lambda (e) (< (distance (v:prop e "center") want) 1e-5)) holes)))
  (foreach e holes
    (r:holds "a hole is parallel to the XY plane of the UCS"
            (equal (abs (apply '+ (mapcar '* z (v:prop e "normal")))) 1.0 1e-9))))
