(defun r:holds (what ok) (vcheck what T (if ok T nil)))
(defun v:rules ()
  (if (not (v:old-select "block[name=SHRUB]"))
    (progn
      (r:holds "says that there is no SHRUB block" (/= "" (vl-string-trim " \t\r\n" (v:output))))
      (r:holds "without the block, adds no layer" (= (length (v:old-select "layer")) (length (v:select "layer"))))
      (r:holds "without the block, does not define one" (not (v:select "block[name=SHRUB]"))))))
