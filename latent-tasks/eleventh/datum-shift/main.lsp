(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Calls a function as one undo step with the layers unlocked, and locks them again whatever happens.
(defun editing (job / locked outcome)
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (setq outcome (vl-catch-all-apply job nil))
  (foreach layer locked (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (if (vl-catch-all-error-p outcome) (princ (strcat "\n" (vl-catch-all-error-message outcome)))))

(defun decimals (x places / dimzin s)
  (if (< (abs x) (* 0.5 (expt 0.1 places))) (setq x 0.0))
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

;; True of 12, -0.5 and .75; false of any other text.
(defun plain-number (s)
  (setq s (vl-string-trim " " s))
  (if (wcmatch s "`-*,+*") (setq s (substr s 2)))
  (and (wcmatch s "*#*")
       (vl-every '(lambda (c) (or (= c 46) (<= 48 c 57))) (vl-string->list s))
       (not (wcmatch s "*`.*`.*"))))

(defun levels (e)
  (vl-remove-if-not '(lambda (a) (= (strcase (vla-get-tagstring a)) "LEVEL"))
                    (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes)))

(defun shift-levels (/ old)
  (foreach e (select '((0 . "INSERT") (66 . 1) (410 . "Model")))
    (if (= (block-name e) "SPOT")
      (foreach a (levels e)
        (setq old (vla-get-textstring a))
        (if (plain-number old)
          (vla-put-textstring a (decimals (+ (atof old) correction) 3)))))))

(defun c:datum (/ correction)
  (initget 1)
  (setq correction (getreal "\nDatum correction in metres: "))
  (editing 'shift-levels)
  (princ))
