(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun obj (e) (vlax-ename->vla-object e))

(defun dxf (code e) (cdr (assoc code (entget e))))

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

(defun finish (layers)
  (foreach layer layers (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (princ))

(defun fixed (x places / digits cut)
  ;; Exactly so many decimals, whatever DIMZIN and LUNITS are.
  (setq digits (rtos (* (abs x) (expt 10.0 places)) 2 0))
  (while (<= (strlen digits) places) (setq digits (strcat "0" digits)))
  (setq cut (- (strlen digits) places))
  (strcat (if (and (minusp x) (> (atof digits) 0)) "-" "")
          (substr digits 1 cut) "." (substr digits (1+ cut))))

(defun level-of (s / digits)
  (setq s (vl-string-trim " " s))
  (if (= (strcase (substr s 1 3)) "%%P") (setq s (substr s 4)))
  (setq digits (if (wcmatch s "+*,-*") (substr s 2) s))
  (if (and (wcmatch digits "*#*") (= "" (vl-string-trim "0123456789." digits)) (not (wcmatch digits "*`.*`.*")))
    (atof s)))

(defun level-text (z) (if (< (abs z) 0.0005) "%%p0.000" (fixed z 3)))

(defun c:shiftlevels (/ *error* locked rise z)
  (defun *error* (message) (finish locked) (princ (strcat "\n" message)) (princ))
  (vla-startundomark (document))
  (initget 1)
  (setq rise (getreal "\n高差（米）: "))
  (setq locked (unlock-layers))
  (foreach e (select (list '(0 . "TEXT") '(8 . "标高") '(410 . "Model")))
    (if (setq z (level-of (dxf 1 e)))
      (vla-put-textstring (obj e) (level-text (+ z rise)))))
  (finish locked))
