;; A level such as +12.50 is corrected too; the plus sign may stay or go.
(defun v:rules (/ old new)
  (foreach e (v:old-select "text[layer=LEVELS][space=Model]")
    (setq old (v:old-prop e "content") new (v:prop e "text"))
    (if (and (wcmatch old "+*#") (not (wcmatch (substr old 2) "*[~0-9.]*,*`.*`.*")))
      (progn
        (vcheck (strcat "level " old " has three decimals") T
          (and new (wcmatch new "*#`.###") (distof new 2) T))
        (vnear (strcat "level " old " is corrected")
          (+ (atof (substr old 2)) (v:formula "input1")) (atof (cond (new) (""))) 0.000501)))))
