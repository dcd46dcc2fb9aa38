(vl-load-com)

(defun in-model (filter / ss i found)
  (if (setq ss (ssget "_X" (cons '(410 . "Model") filter)))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun attributes (block)
  (append (vlax-invoke block 'GetAttributes) (vlax-invoke block 'GetConstantAttributes)))

;; The positive number in an attribute, or nil.
(defun amount (e tag / x)
  (foreach a (attributes (vlax-ename->vla-object e))
    (if (= (strcase (vla-get-tagstring a)) tag) (setq x (distof (vl-string-trim " " (vla-get-textstring a)) 2))))
  (if (and x (> x 0.0)) x))

(defun weight (dia qty len) (* 0.00617 dia dia qty (/ len 1000.0)))

(defun figure (x) (vl-string-right-trim "." (vl-string-right-trim "0" (decimals x 3))))

(defun totals (/ rows dia qty len old)
  (foreach e (in-model '((0 . "INSERT")))
    (if (and (= (block-name e) "BARTAG")
             (setq dia (amount e "DIA")) (setq qty (amount e "QTY")) (setq len (amount e "LENGTH")))
      (setq old (cond ((assoc dia rows)) ((list dia 0.0 0.0)))
            rows (cons (list dia (+ (cadr old) qty) (+ (caddr old) (weight dia qty len))) (vl-remove old rows)))))
  (vl-sort rows '(lambda (a b) (< (car a) (car b)))))

(defun c:rebarcsv (/ lines file)
  (setq lines (mapcar '(lambda (row) (strcat (figure (car row)) "," (figure (cadr row)) "," (decimals (caddr row) 1))) (totals)))
  (if (setq file (open "rebar.csv" "w"))
    (progn
      (foreach line (cons "DIA,BARS,KG" lines) (write-line line file))
      (close file))
    (princ "\nCannot write rebar.csv."))
  (princ))
