(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun members (ss / i found)
  (if ss
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

;; Runs job as one undo step with the layers unlocked, and locks them again even if it fails.
(defun with-edit (job / locked outcome)
  (vla-startundomark (document))
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq locked (cons layer locked)))))
  (setq outcome (vl-catch-all-apply job nil))
  (foreach layer locked (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (if (vl-catch-all-error-p outcome) (princ (strcat "\nError: " (vl-catch-all-error-message outcome)))))

(defun diameter-p (e) (= 3 (logand 7 (group 70 e))))

(defun add-fits (/ obj old)
  (foreach e picked
    (if (diameter-p e)
      (progn
        (setq obj (vlax-ename->vla-object e)
              old (vla-get-textoverride obj))
        (if (= old "") (setq old "<>"))
        (if (and (vl-string-search "<>" old)
                 (not (vl-string-search "H7" old)))
          (vla-put-textoverride obj (vl-string-subst "<> H7" "<>" old)))))))

(defun c:fith7 (/ picked)
  (if (setq picked (members (ssget '((0 . "DIMENSION")))))
    (with-edit 'add-fits))
  (princ))
