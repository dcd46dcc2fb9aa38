(defun v:rules (/ f s)
  (if (setq f (open (strcat (getvar "DWGPREFIX") "layers.txt") "r"))
    (progn
      (while (setq s (read-line f))
        (vcheck "each line is NAME;COLOUR;STATE" T (wcmatch s "*;#*;ON,*;#*;OFF,*;#*;FROZEN")))
      (close f))))
