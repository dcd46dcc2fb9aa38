(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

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

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun tagged (pattern attributes)
  (vl-remove-if-not '(lambda (a) (wcmatch (strcase (vla-get-tagstring a)) pattern)) attributes))

(defun levels (pattern attributes)
  (vl-remove nil (mapcar '(lambda (a) (number-in (vla-get-textstring a))) (tagged pattern attributes))))

(defun fill-depths (/ all cover inverts)
  (foreach e (select '((0 . "INSERT") (66 . 1) (410 . "Model")))
    (if (= (block-name e) "MH")
      (progn
        (setq all (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes)
              cover (car (levels "CL" all))
              inverts (levels "IL#,IL##" all))
        (if (and cover inverts)
          (foreach target (tagged "DEPTH" all)
            (vla-put-textstring target (decimals (- cover (apply 'min inverts)) 2))))))))

(defun c:mhdepth ()
  (with-edit 'fill-depths)
  (princ))
