(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun members (ss / i found)
  (if ss
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun select (filter) (members (ssget "_X" filter)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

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

(defun pad (n width / s)
  (setq s (itoa n))
  (while (< (strlen s) width) (setq s (strcat "0" s)))
  s)

(defun plan (p) (list (car p) (cadr p)))

;; Degrees clockwise from north, from 0 up to 360.
(defun bearing (a b / degrees)
  (setq degrees (/ (* 180.0 (atan (- (car b) (car a)) (- (cadr b) (cadr a)))) pi))
  (if (minusp degrees) (+ degrees 360.0) degrees))

(defun dms (degrees / seconds d m s)
  (setq seconds (rem (fix (+ (* degrees 3600.0) 0.5)) 1296000)
        d (/ seconds 3600) m (rem (/ seconds 60) 60) s (rem seconds 60))
  (strcat (pad d 3) "%%d" (pad m 2) "'" (pad s 2) "\""))

(defun label-lines (/ a b span)
  (ensure-layer "BEARINGS")
  (foreach e (select '((0 . "LINE") (8 . "BOUNDARY") (410 . "Model")))
    (setq a (group 10 e) b (group 11 e) span (distance (plan a) (plan b)))
    (if (> span 1e-8)
      (entmake (list '(0 . "TEXT") '(67 . 0) '(410 . "Model") '(8 . "BEARINGS")
                     (cons 10 (mapcar '(lambda (u v) (/ (+ u v) 2.0)) a b)) '(40 . 2.0) '(50 . 0.0)
                     (cons 1 (strcat (dms (bearing a b)) " " (decimals span 2))))))))

(defun c:bearings ()
  (with-edit 'label-lines)
  (princ))
