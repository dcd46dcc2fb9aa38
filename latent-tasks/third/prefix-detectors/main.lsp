(vl-load-com)

(defun obj (e) (vlax-ename->vla-object e))

(defun doc () (vla-get-activedocument (vlax-get-acad-object)))

(defun ss-list (ss / i found)
  (if ss (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun entities (filter) (ss-list (ssget "_X" filter)))

(defun begin-edit (/ found)
  (vla-startundomark (doc))
  (vlax-for layer (vla-get-layers (doc))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun end-edit (layers)
  (foreach layer layers (vla-put-lock layer :vlax-true))
  (vla-endundomark (doc)))

(defun starts-p (prefix s) (= prefix (substr s 1 (strlen prefix))))

(defun c:prefixaddr (/ *error* locked prefix old)
  (setq prefix (getstring T "\nPrefix: "))
  (defun *error* (msg) (end-edit locked) (princ msg) (princ))
  (setq locked (begin-edit))
  (foreach e (entities '((0 . "INSERT") (66 . 1) (410 . "Model")))
    (if (= (strcase (vla-get-effectivename (obj e))) "SMOKE")
      (foreach att (vlax-invoke (obj e) 'GetAttributes)
        (setq old (vla-get-textstring att))
        (if (and (= (strcase (vla-get-tagstring att)) "ADDR") (/= old "") (not (starts-p prefix old)))
          (vla-put-textstring att (strcat prefix old))))))
  (end-edit locked)
  (princ))
