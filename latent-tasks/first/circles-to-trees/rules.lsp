(defun v:rules (/ b d defs)
  (if (= 0 (v:formula "count('block[name=TREE]')"))
    (progn
      (vcheck "no TREE block is made" nil (tblsearch "BLOCK" "TREE"))
      (if (v:old-select "circle[layer=L-TREE][space=Model]")
        (vcheck "says that the block is missing" T (/= "" (vl-string-trim " \n\r\t" (v:output))))))
    (progn
      (setq b (cdr (assoc -2 (tblsearch "BLOCK" "TREE"))))
      (while b
        (setq d (entget b))
        (if (and (= "ATTDEF" (cdr (assoc 0 d))) (= 0 (logand 2 (cdr (assoc 70 d)))))
          (setq defs (cons (cons (cdr (assoc 2 d)) (v:prop b "text")) defs)))
        (setq b (entnext b)))
      (foreach e (v:added "insert[name=TREE]")
        (vnear "tree lies in the world plan" '(0.0 0.0 1.0) (v:prop e "normal") 1e-6)
        (foreach d defs
          (vcheck (strcat "attribute " (car d) " has its default") T
            (if (member d (v:prop e "attributes")) T)))))))
