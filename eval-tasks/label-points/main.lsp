(defun c:levels (/ ss i data at)
  (if (setq ss (ssget "_X" '((0 . "POINT") (8 . "SURVEY") (410 . "Model"))))
    (repeat (setq i (sslength ss))
      (setq data (entget (ssname ss (setq i (1- i)))))
      (setq at (cdr (assoc 10 data)))
      (label (list (+ (car at) 1.0) (cadr at) 0.0) (strcat "EL " (fixed (caddr at) 2)))))
  (princ))

(defun label (at text)
  (entmake (list '(0 . "TEXT") '(8 . "LEVELS") '(410 . "Model") (cons 10 at) '(40 . 2.5) (cons 1 text))))

;; rtos drops zeros unless DIMZIN is 0.
(defun fixed (number decimals / zeros text)
  (setq zeros (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq text (rtos number 2 decimals))
  (setvar "DIMZIN" zeros)
  text)
