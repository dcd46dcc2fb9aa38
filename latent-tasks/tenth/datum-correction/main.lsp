(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun members (ss / i found)
  (if ss
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun select (filter) (members (ssget "_X" filter)))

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

(defun decimals (x places / dimzin s)
  (if (< (abs x) (* 0.5 (expt 0.1 places))) (setq x 0.0))
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

;; The value of a plain decimal number, or nil for any other text.
(defun number-in (s)
  (setq s (vl-string-trim " \t\r" s))
  (if (and (wcmatch s "*#*") (= "" (vl-string-trim "+-.0123456789" s)) (not (wcmatch s "*@*,*/*,* *,?*-*")))
    (distof s 2)))

(defun correct-levels (/ level)
  (foreach e (select '((0 . "TEXT") (8 . "LEVELS") (410 . "Model")))
    (if (setq level (number-in (group 1 e)))
      (vla-put-textstring (vlax-ename->vla-object e) (decimals (+ level correction) 3)))))

(defun c:datum (/ correction)
  (if (setq correction (getreal "\nCorrection in metres: "))
    (with-edit 'correct-levels))
  (princ))
