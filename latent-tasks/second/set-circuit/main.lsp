(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

;; Returns the layers that were locked.
(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers) (foreach layer layers (vla-put-lock layer :vlax-true)))

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun attributes (e) (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes))

(defun report (msg)
  (if (not (wcmatch (strcase msg) "*BREAK*,*CANCEL*,*EXIT*")) (princ (strcat "\nError: " msg)))
  (princ))

(defun c:circuit (/ *error* ss name i e locked marked)
  (defun *error* (msg) (lock-layers locked) (if marked (vla-endundomark (document))) (report msg))
  (if (and (setq ss (ssget "_:L" '((0 . "INSERT") (66 . 1))))
           (/= "" (setq name (getstring T "\nCircuit name: "))))
    (progn
      (vla-startundomark (document))
      ;; An attribute may lie on a locked layer though its block does not.
      (setq marked T locked (unlock-layers))
      (repeat (setq i (sslength ss))
        (setq e (ssname ss (setq i (1- i))))
        (if (= (block-name e) "LIGHT")
          (foreach a (attributes e)
            (if (= (strcase (vla-get-tagstring a)) "CIRCUIT") (vla-put-textstring a name)))))
      (lock-layers locked)
      (vla-endundomark (document))))
  (princ))
