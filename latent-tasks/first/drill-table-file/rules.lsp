(defun v:rules ()
  (vcheck "no entity is added" 0 (length (v:added "entity"))))
