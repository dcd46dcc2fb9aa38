(defun r:holds (what ok) (vcheck what T (if ok T nil)))
;; The line is asked for even when there is nothing to add up.
(defun v:rules ()
  (r:holds "prints the Lawn line" (wcmatch (v:output) "*Lawn: *#`.## m2`, areas: #*")))
