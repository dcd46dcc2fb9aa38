(vl-load-com)

(defun in-model (filter / ss i found)
  (if (setq ss (ssget "_X" (cons '(410 . "Model") filter)))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

;; Returns the layers that were locked.
(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Runs the job as one undo step, and puts the layer locks back whatever happens.
(defun as-one-step (job arguments / *error* locked)
  (defun *error* (message)
    (foreach layer locked (vla-put-lock layer :vlax-true))
    (vla-endundomark (document))
    (if message (princ (strcat "\n" message)))
    (princ))
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (apply job arguments)
  (*error* nil))

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

;; The number that a level states, or nil.
(defun level-value (s)
  (setq s (vl-string-trim " " s))
  (foreach prefix '("%%p" "%%P" "±" "+")
    (if (= (substr s 1 (strlen prefix)) prefix) (setq s (substr s (1+ (strlen prefix))))))
  (if (and (wcmatch s "*#*") (= "" (vl-string-trim "0123456789.-" s))) (distof s 2)))

(defun level-text (x) (if (< (abs x) 0.0005) "%%p0.000" (decimals x 3)))

(defun level-attributes (e)
  (vl-remove-if-not '(lambda (a) (= (strcase (vla-get-tagstring a)) "ELEV"))
                    (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes)))

(defun shift-levels (rise / old)
  (foreach e (in-model '((0 . "INSERT") (66 . 1)))
    (if (= (block-name e) "LEVEL")
      (foreach a (level-attributes e)
        (if (setq old (level-value (vla-get-textstring a)))
          (vla-put-textstring a (level-text (+ old rise))))))))

(defun c:shiftlevels (/ rise)
  (if (setq rise (getreal "\n高差（米）: ")) (as-one-step 'shift-levels (list rise)))
  (princ))
