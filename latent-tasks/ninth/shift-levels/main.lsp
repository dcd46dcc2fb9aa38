(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (and (= (vla-get-lock layer) :vlax-true) (not (wcmatch (vla-get-name layer) "*|*")))
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Runs a job as one undo step, and puts the layer locks back whatever happens.
(defun as-one-edit (job arguments / locked outcome)
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (setq outcome (vl-catch-all-apply job arguments))
  (foreach layer locked (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (if (vl-catch-all-error-p outcome) (princ (strcat "\nError: " (vl-catch-all-error-message outcome))))
  (princ))

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun find-attribute (e tag)
  (car (vl-member-if '(lambda (a) (= (strcase (vla-get-tagstring a)) tag))
                     (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes))))

;; The level that a text stands for, or nil.
(defun parse-level (s)
  (setq s (strcase (vl-string-trim " " s)))
  (foreach sign '("%%P" "±" "\\U+00B1" "+")
    (if (= (substr s 1 (strlen sign)) sign) (setq s (substr s (1+ (strlen sign))))))
  (if (and (wcmatch s "*#*") (not (wcmatch s "*[~-.0-9]*"))) (distof s 2)))

(defun format-level (x)
  (if (< (abs x) 0.0005) "%%p0.000" (decimals x 3)))

(defun shift-levels (delta / a old)
  (foreach e (select '((0 . "INSERT") (66 . 1) (410 . "Model")))
    (if (and (= (block-name e) "LEVEL")
             (setq a (find-attribute e "ELEV"))
             (setq old (parse-level (vla-get-textstring a))))
      (vla-put-textstring a (format-level (+ old delta))))))

(defun c:shiftlevels (/ delta)
  (if (setq delta (getreal "\n标高调整值(米): "))
    (as-one-edit 'shift-levels (list delta)))
  (princ))
