;; An insert may be renamed in place, or erased and made anew.
(defun r:look (get e / r)
  (setq r (* (apply get (list e "rotation")) (/ pi 180.0)))
  (append (list (cos r) (sin r) (strcase (apply get (list e "layer"))))
          (mapcar '(lambda (p) (apply get (list e p))) '("position" "xScale" "yScale" "zScale" "color"))
          (list (cond ((apply get (list e "normal"))) ('(0.0 0.0 1.0))))))
(defun r:locked (e)
  (vl-some '(lambda (l) (= (strcase (v:old-prop l "name")) (strcase (v:old-prop e "layer"))))
           (v:old-select "layer[locked]")))
(defun v:rules (/ gates left balls pool look hit)
  (setq gates (v:old-select "insert[name=GATE-VALVE][space=Model]")
        left (v:select "insert[name=GATE-VALVE][space=Model]")
        balls (v:old-select "insert[name=BALL-VALVE][space=Model]")
        pool (vl-remove-if '(lambda (e) (member e balls)) (v:select "insert[name=BALL-VALVE][space=Model]")))
  (foreach e gates
    ;; The request does not say whether a locked layer is to be opened.
    (if (not (and (member e left) (r:locked e)))
      (progn
        (setq look (r:look 'v:old-prop e)
              hit (vl-some '(lambda (x) (if (equal look (r:look 'v:prop x) 1e-6) x)) pool)
              pool (vl-remove hit pool))
        (vcheck "the GATE-VALVE is gone" nil (and (member e left) T))
        (vcheck "a BALL-VALVE has its position, rotation, scale, layer and colour" T (and hit T)))))
  (vcheck "no extra BALL-VALVE" 0 (length pool))
  (vcheck "as many entities as before" (length (v:old-select "entity")) (length (v:select "entity")))
  (vcheck "every other insert stays as it was" nil
    (vl-some '(lambda (e)
                (and (not (member e gates))
                     (not (and (equal (v:old-prop e "name") (v:prop e "name"))
                               (equal (r:look 'v:old-prop e) (r:look 'v:prop e) 1e-9)))))
             (v:old-select "insert")))
  (vcheck "inserts inside blocks stay"
    (length (v:old-select "insert[name=GATE-VALVE][inBlock=*]")) (length (v:select "insert[name=GATE-VALVE][inBlock=*]"))))
