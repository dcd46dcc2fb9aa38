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

(defun c:swapvalves (/ *error* locked o new)
  (defun *error* (msg) (end-edit locked) (princ msg) (princ))
  (setq locked (begin-edit))
  (if (tblsearch "BLOCK" "BALL-VALVE")
    (foreach e (entities '((0 . "INSERT") (410 . "Model")))
      (setq o (obj e))
      (if (= (strcase (vla-get-effectivename o)) "GATE-VALVE")
        (entmod (subst '(2 . "BALL-VALVE") (assoc 2 (entget e)) (entget e)))))
    (princ "\nBALL-VALVE is not defined."))
  (end-edit locked)
  (princ))
