(defun vr:others (atts)
  (vl-remove-if '(lambda (a) (= (strcase (car a)) "DEPTH")) atts))

(defun v:rules ()
  (foreach e (v:old-select "insert[name=MH][space=Model]")
    (vcheck "no attribute but DEPTH changes"
      (vr:others (v:old-prop e "attributes")) (vr:others (v:prop e "attributes")))))
