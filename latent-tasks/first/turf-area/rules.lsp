(defun v:rules ()
  (vcheck "no entity is added" 0 (length (v:added "entity")))
  (if (null (v:old-select "hatch[layer=L-TURF][space=Model]"))
    (vcheck "prints a zero total" T (if (vl-string-search "Turf: 0.00 m2" (v:output)) T))))
