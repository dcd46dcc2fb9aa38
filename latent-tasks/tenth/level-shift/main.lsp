(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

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

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun unsigned (s)
  (cond ((wcmatch (strcase s) "%%P*") (substr s 4))
        ((= (substr s 1 (strlen "±")) "±") (substr s (1+ (strlen "±"))))
        ((= (strcase (substr s 1 7)) "\\U+00B1") (substr s 8))
        ((member (substr s 1 1) '("+" "-")) (substr s 2))
        (s)))

(defun number-p (s)
  (and (wcmatch s "*#*") (not (wcmatch s "*[~0-9.]*,*`.*`.*"))))

;; The level that a text states, or nil.
(defun level (s / digits)
  (setq s (vl-string-trim " " s) digits (unsigned s))
  (if (number-p digits)
    (if (= (substr s 1 1) "-") (- (atof digits)) (atof digits))))

(defun level-text (x)
  (if (< (abs x) 0.0005) "%%p0.000" (decimals x 3)))

(defun c:levels (/ rise locked old)
  (if (setq rise (getreal "\n高差（米）: "))
    (progn
      (setq locked (unlock-layers))
      (foreach e (select '((0 . "TEXT") (8 . "A-LEVEL") (410 . "Model")))
        (if (setq old (level (group 1 e)))
          (vla-put-textstring (vlax-ename->vla-object e) (level-text (+ old rise)))))
      (lock-layers locked)))
  (princ))
