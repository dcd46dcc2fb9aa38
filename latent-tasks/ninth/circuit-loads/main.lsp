(vl-load-com)

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

;; Adds to a running total in an association list.
(defun tally (key amount totals / old)
  (if (setq old (assoc key totals))
    (subst (cons key (+ (cdr old) amount)) old totals)
    (cons (cons key amount) totals)))

(defun attribute-value (e tag / block a)
  (setq block (vlax-ename->vla-object e))
  (setq a (car (vl-member-if '(lambda (x) (= (strcase (vla-get-tagstring x)) tag))
                             (append (vlax-invoke block 'GetAttributes) (vlax-invoke block 'GetConstantAttributes)))))
  (if a (vla-get-textstring a)))

;; A MINSERT stands for several fittings.
(defun copies (e) (* (max 1 (cond ((group 70 e)) (1))) (max 1 (cond ((group 71 e)) (1)))))

(defun circuit-name (s)
  (setq s (strcase (vl-string-trim " \t" s)))
  (if (= s "") "UNASSIGNED" s))

(defun c:loads (/ circuit watts totals file)
  (foreach e (select '((0 . "INSERT") (410 . "Model")))
    (setq circuit (attribute-value e "CIRCUIT") watts (attribute-value e "WATTS"))
    (if (and circuit watts)
      (setq totals (tally (circuit-name circuit) (* (copies e) (atof watts)) totals))))
  (setq totals (vl-sort totals '(lambda (a b) (< (car a) (car b)))))
  (if (setq file (open "loads.txt" "w"))
    (progn
      (foreach row totals
        (write-line (strcat (car row) " = " (itoa (fix (+ (cdr row) 0.5))) " W") file))
      (close file))
    (princ "\nCannot write loads.txt."))
  (princ))
