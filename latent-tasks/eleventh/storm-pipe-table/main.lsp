(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun plan (p) (list (car p) (cadr p)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun decimals (x places / dimzin s)
  (if (< (abs x) (* 0.5 (expt 0.1 places))) (setq x 0.0))
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

;; (plan-length upper-level lower-level)
(defun pipe (e / a b)
  (setq a (dxf 10 e) b (dxf 11 e))
  (list (distance (plan a) (plan b)) (max (caddr a) (caddr b)) (min (caddr a) (caddr b))))

(defun pipes (/ found item)
  (foreach e (select '((0 . "LINE") (8 . "STORM") (410 . "Model")))
    (setq item (pipe e))
    (if (> (car item) 1e-6) (setq found (cons item found))))
  (mapcar '(lambda (i) (nth i found)) (if found (vl-sort-i found '(lambda (a b) (> (car a) (car b)))))))

(defun row (span up down)
  (strcat (decimals span 2) "," (decimals up 3) "," (decimals down 3) "," (decimals (/ (* 1000.0 (- up down)) span) 1)))

(defun c:stormtable (/ rows file)
  (setq rows (mapcar '(lambda (item) (apply 'row item)) (pipes)))
  (if (setq file (open "storm.csv" "w"))
    (progn
      (write-line "LENGTH,UP,DOWN,SLOPE" file)
      (foreach line rows (write-line line file))
      (close file))
    (princ "\n无法写入 storm.csv。"))
  (princ))
