(defun ec:centre (ps) (mapcar '(lambda (x) (/ x 4.0)) (apply 'mapcar (cons '+ ps))))
;; Whether four corners make a square of this size: sides to within tol, diagonals to within dtol.
(defun ec:square (ps size tol dtol)
  (and (= (length ps) 4)
       (vl-every '(lambda (a b) (equal (distance a b) size tol)) ps (append (cdr ps) (list (car ps))))
       (equal (distance (car ps) (caddr ps)) (* size (sqrt 2.0)) dtol)
       (equal (distance (cadr ps) (cadddr ps)) (* size (sqrt 2.0)) dtol)
       (equal (distance (car ps) (caddr ps)) (distance (cadr ps) (cadddr ps)) dtol)))
(defun ec:straight (bs) (vl-every '(lambda (b) (equal b 0.0 1e-9)) bs))
(defun v:rules (/ old new c want tol)
  (foreach e (v:old-select "polyline[layer=S-COLS][space=Model][closed]")
    (setq old (v:old-prop e "points") new (v:prop e "points"))
    (if (and (ec:square old 400.0 0.501 1.5)
             (ec:straight (v:old-prop e "bulges"))
             ;; At the edge of the tolerance it may be left, but if it is resized, then rightly.
             (or (ec:square old 400.0 0.499 0.499)
                 (and (ec:square old 400.0 0.499 0.71) (ec:square old (distance (car old) (cadr old)) 1e-5 1e-5))
                 (not (equal old new 1e-6))))
      (progn
        (setq c (ec:centre old) tol (if (ec:square old 400.0 1e-5 1e-5) 0.001 1.5))
        (vcheck "becomes a 500 square" T
          (and (ec:square new 500.0 (min tol 1.3) (* 2 tol)) (ec:straight (v:prop e "bulges")) (v:prop e "closed") T))
        (if (= (length new) 4)
          (progn
            (vcheck "keeps its centre and level" T (< (distance c (ec:centre new)) (/ tol 3.0)))
            (foreach p old
              (setq want (mapcar '(lambda (x o) (+ o (* 1.25 (- x o)))) p c))
              (vcheck "keeps its angle" T (if (vl-some '(lambda (q) (< (distance q want) tol)) new) T nil)))))
        (foreach k '("width" "widths" "layer" "color")
          (vcheck (strcat "keeps its " k) T (equal (v:old-prop e k) (v:prop e k) 1e-6)))))))
