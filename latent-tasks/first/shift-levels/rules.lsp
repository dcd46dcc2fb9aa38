(defun r:digits (s) (and (wcmatch s "*#*") (not (wcmatch s "*[~0-9.]*")) (not (wcmatch s "*`.*`.*"))))
(defun r:value (s / pm)
  (setq pm (strlen "±"))
  (cond ((r:digits s) (atof (strcat "0" s)))
        ((and (= "+" (substr s 1 1)) (r:digits (substr s 2))) (atof (strcat "0" (substr s 2))))
        ((and (= "-" (substr s 1 1)) (r:digits (substr s 2))) (- (atof (strcat "0" (substr s 2)))))
        ((and (= "±" (substr s 1 pm)) (r:digits (substr s (1+ pm)))) (atof (strcat "0" (substr s (1+ pm)))))))
(defun v:rules (/ old bare raw x)
  (vcheck "no entity is added" 0 (length (v:added "entity")))
  (foreach e (v:old-select "text[layer=标高][space=Model]")
    (setq old (v:old-prop e "text") bare (vl-string-trim " " old) x (r:value bare)
          raw (cond ((cdr (assoc 1 (entget e)))) ("")))
    (cond
      ((null x) (vcheck "other text stays" old (v:prop e "text")))
      ;; Padding, a bare decimal point and a literal plus-minus sign are left open.
      ((and (equal old (v:prop e "text"))
            (or (/= old bare) (wcmatch bare "`.*,*`.,[+]`.*,-`.*") (vl-string-search "±" raw) (vl-string-search "\\U+00B1" raw))))
      (T
       (setq x (+ x (v:formula "input1")))
       (if (member raw '("%%p0.000" "%%P0.000"))
         (vnear "level is zero" x 0.0 0.00050001)
         (progn
           (vcheck (strcat "three decimals, no plus sign, zero as %%p0.000: " raw) T
             (and (wcmatch raw "*#`.###") (r:digits (if (= "-" (substr raw 1 1)) (substr raw 2) raw)) (/= 0.0 (atof raw))))
           (vnear (strcat "level from " old) x (atof raw) 0.00050001)))))))
