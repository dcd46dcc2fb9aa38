(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun fixed (x places / digits cut)
  ;; Exactly so many decimals, whatever DIMZIN and LUNITS are.
  (setq digits (rtos (* (abs x) (expt 10.0 places)) 2 0))
  (while (<= (strlen digits) places) (setq digits (strcat "0" digits)))
  (setq cut (- (strlen digits) places))
  (strcat (if (and (minusp x) (> (atof digits) 0)) "-" "")
          (substr digits 1 cut) "." (substr digits (1+ cut))))

(defun before-p (a b)
  (cond ((not (equal (caddr a) (caddr b) 1e-6)) (< (caddr a) (caddr b)))
        ((not (equal (car a) (car b) 1e-6)) (< (car a) (car b)))
        (T (< (cadr a) (cadr b)))))

(defun number-text (x) (fixed x 3))

(defun c:drilltable (/ *error* rows centre out)
  (defun *error* (message) (if out (close out)) (princ (strcat "\n" message)) (princ))
  (foreach e (select (list '(0 . "CIRCLE") '(8 . "DRILL") '(410 . "Model")))
    (setq centre (trans (dxf 10 e) e 0)
          rows (cons (list (car centre) (cadr centre) (* 2.0 (dxf 40 e))) rows)))
  (if (setq out (open (strcat (getvar "DWGPREFIX") "holes.csv") "w"))
    (progn
      (write-line "X,Y,DIA" out)
      (foreach row (vl-sort rows 'before-p)
        (write-line (strcat (number-text (car row)) "," (number-text (cadr row)) "," (number-text (caddr row))) out))
      (close out)
      (setq out nil))
    (princ "\nCannot write holes.csv."))
  (princ))
