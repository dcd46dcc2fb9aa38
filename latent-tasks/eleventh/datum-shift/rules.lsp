;; The levels that the YAML leaves open: "+1.5" must shift; " 1.5" and "1e2" shift rightly or stay.
(defun v:rules (/ e old new s)
  (foreach e (v:old-select "insert[name=SPOT][space=Model]")
    (setq old (v:old-prop e "attributes.LEVEL") new (v:prop e "attributes.LEVEL"))
    (if (and (= (type old) 'STR) (= (type new) 'STR)
             (setq s (vl-string-trim " " old))
             (wcmatch s "*#*") (not (wcmatch s "*[~0-9.eE+-]*")) (distof s 2)
             (or (/= s old) (wcmatch s "+*,*[eE]*"))
             (or (/= old new) (and (= s old) (not (wcmatch s "*[eE]*")))))
      (progn
        (vnear (strcat "LEVEL " old " is shifted") (+ (distof s 2) (v:formula "input1")) (atof new) 0.000501)
        (vcheck (strcat "LEVEL " old " has three decimals") T (wcmatch (vl-string-trim " " new) "*#`.###"))))))
