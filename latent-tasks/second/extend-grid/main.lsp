(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

;; Returns the layers that were locked.
(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers) (foreach layer layers (vla-put-lock layer :vlax-true)))

(defun report (msg)
  (if (not (wcmatch (strcase msg) "*BREAK*,*CANCEL*,*EXIT*")) (princ (strcat "\nError: " msg)))
  (princ))

(defun lengthen (e / data a b len step)
  (setq data (entget e)
        a (cdr (assoc 10 data))
        b (cdr (assoc 11 data))
        len (distance a b))
  (if (> len 1e-9)
    (progn
      (setq step (mapcar '(lambda (u v) (* 1200.0 (/ (- v u) len))) a b)
            data (subst (cons 10 (mapcar '- a step)) (assoc 10 data) data)
            data (subst (cons 11 (mapcar '+ b step)) (assoc 11 data) data))
      (entmod data))))

(defun c:gridext (/ *error* locked)
  (defun *error* (msg) (lock-layers locked) (vla-endundomark (document)) (report msg))
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (foreach e (select '((0 . "LINE") (8 . "GRID") (410 . "Model")))
    (lengthen e))
  (lock-layers locked)
  (vla-endundomark (document))
  (princ))
