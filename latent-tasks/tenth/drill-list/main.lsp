(vl-load-com)

(defun group (code e) (cdr (assoc code (entget e))))

(defun members (ss / i found)
  (if ss
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun select (filter) (members (ssget "_X" filter)))

(defun pad (n width / s)
  (setq s (itoa n))
  (while (< (strlen s) width) (setq s (strcat "0" s)))
  s)

;; The diameter in hundredths.
(defun size (e) (fix (+ (* 200.0 (group 40 e)) 0.500001)))

(defun size-text (n) (strcat (itoa (/ n 100)) "." (pad (rem n 100) 2)))

(defun tally (circles / n old found)
  (foreach e circles
    (setq n (size e))
    (setq found (if (setq old (assoc n found))
                  (subst (cons n (1+ (cdr old))) old found)
                  (cons (cons n 1) found))))
  (vl-sort found '(lambda (a b) (< (car a) (car b)))))

(defun c:drills (/ holes rows file)
  (setq holes (select '((0 . "CIRCLE") (8 . "HOLES") (410 . "Model")))
        rows (tally holes))
  (if (setq file (open "drills.txt" "w"))
    (progn
      (foreach row rows (write-line (strcat (itoa (cdr row)) " x " (size-text (car row))) file))
      (write-line (strcat "Total " (itoa (length holes))) file)
      (close file))
    (princ "\nCannot write drills.txt."))
  (princ))
