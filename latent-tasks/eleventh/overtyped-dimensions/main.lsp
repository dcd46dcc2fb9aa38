(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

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

;; True of 12, -0.5 and .75; false of any other text.
(defun plain-number (s)
  (setq s (vl-string-trim " " s))
  (if (wcmatch s "`-*,+*") (setq s (substr s 2)))
  (and (wcmatch s "*#*")
       (vl-every '(lambda (c) (or (= c 46) (<= 48 c 57))) (vl-string->list s))
       (not (wcmatch s "*`.*`.*"))))

(defun restore-dimensions (/ dim)
  (foreach e (select '((0 . "DIMENSION,ARC_DIMENSION,LARGE_RADIAL_DIMENSION")))
    (setq dim (vlax-ename->vla-object e))
    (if (plain-number (vla-get-textoverride dim))
      (progn
        (ensure-layer "DIM-CHECK")
        (vla-put-textoverride dim "")
        (vla-put-layer dim "DIM-CHECK")))))

(defun c:truedims ()
  (editing 'restore-dimensions)
  (princ))
