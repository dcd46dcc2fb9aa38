(vl-load-com)

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun inserts-of (name)
  (vl-remove-if-not '(lambda (e) (= (block-name e) name)) (select '((0 . "INSERT") (410 . "Model")))))

(defun attributes (e) (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes))

(defun find-attribute (e tag)
  (car (vl-member-if '(lambda (a) (= (strcase (vla-get-tagstring a)) tag)) (attributes e))))

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun value (e tag / a)
  (setq a (cond ((find-attribute e tag))
                ((car (vl-member-if '(lambda (c) (= (strcase (vla-get-tagstring c)) tag))
                                    (vlax-invoke (vlax-ename->vla-object e) 'GetConstantAttributes))))))
  (if a (vl-string-trim " " (vla-get-textstring a)) ""))

;; A MINSERT is an array of fittings.
(defun copies (e) (* (max 1 (cond ((group 70 e)) (1))) (max 1 (cond ((group 71 e)) (1)))))

(defun circuit-number (name) (atoi (vl-string-left-trim "ABCDEFGHIJKLMNOPQRSTUVWXYZ-" name)))

(defun lower-circuit (a b)
  (if (= (circuit-number a) (circuit-number b)) (< a b) (< (circuit-number a) (circuit-number b))))

(defun totals (/ found name n watts old)
  (foreach e (inserts-of "LIGHT")
    (setq name (strcase (value e "CIRCUIT")) n (copies e) watts (* n (atof (value e "WATT"))))
    (cond ((= name "") nil)
          ((setq old (assoc name found))
           (setq found (subst (list name (+ (cadr old) n) (+ (caddr old) watts)) old found)))
          ((setq found (cons (list name n watts) found)))))
  (vl-sort found '(lambda (a b) (lower-circuit (car a) (car b)))))

(defun c:loads (/ rows file)
  (setq rows (totals))
  (if (setq file (open "loads.txt" "w"))
    (progn
      (foreach row rows
        (write-line (strcat (car row) "," (itoa (cadr row)) "," (decimals (caddr row) 1)) file))
      (close file))
    (princ "\n无法写入 loads.txt。"))
  (princ))
