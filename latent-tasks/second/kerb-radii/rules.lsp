(defun v:rules ()
  (vcheck "every label is in model space" (length (v:added "text")) (length (v:added "text[space=Model]"))))
