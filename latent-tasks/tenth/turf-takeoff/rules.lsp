(defun vr:two (h)
  (strcat (itoa (/ h 100)) (if (< (rem h 100) 10) ".0" ".") (itoa (rem h 100))))

(defun v:rules (/ n a n2 a2 slope s p found line k got num)
  (setq n 0 a 0.0 n2 0 a2 0.0)
  (foreach e (v:old-select "polyline[layer=L-LAWN*][space=Model],circle[layer=L-LAWN*][space=Model],ellipse[layer=L-LAWN*][space=Model],spline[layer=L-LAWN*][space=Model]")
    (cond
      ((v:old-prop e "closed")
       (setq n (1+ n) a (+ a (/ (cond ((v:old-prop e "area")) (0.0)) 1e6)))
       ;; Not said: true or plan area of a sloping outline.
       (if (not (equal (v:old-prop e "length") (v:old-prop e "planLength") 1e-3)) (setq slope T)))
      ;; Not said: an outline whose ends meet, but which is not marked closed.
      ((equal (v:old-prop e "start") (v:old-prop e "end") 1e-6)
       (setq n2 (1+ n2) a2 (+ a2 (/ (cond ((v:old-prop e "area")) (0.0)) 1e6))))))
  (setq s (v:output))
  (while (setq p (vl-string-search "Turf:" s))
    (setq s (substr s (1+ p))
          found (cons (vl-string-right-trim " \r" (substr s 1 (cond ((vl-string-search "\n" s)) ((strlen s))))) found)
          s (substr s 6)))
  (vcheck "one Turf line is printed" 1 (length found))
  (if (setq line (car found))
    (progn
      (setq k (atoi (substr line 7))
            p (vl-string-search ", " line)
            got (if p (atof (substr line (+ p 3))) 0.0)
            num (vr:two (fix (+ 0.5 (* 100.0 got)))))
      (vcheck "the line reads like Turf: 3 areas, 45.50 m2"
        (strcat "Turf: " (itoa k) (if (and (= k 1) (wcmatch line "* area`,*")) " area, " " areas, ") num " m2")
        line)
      (vcheck "the number of closed outlines" (max n (min k (+ n n2))) k)
      (cond
        (slope)
        ((= k n) (vnear "the area in m2" a got 0.005001))
        ((= k (+ n n2)) (vnear "the area in m2" (+ a a2) got 0.005001))))))
