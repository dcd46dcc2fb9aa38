(vl-load-com)

(defun group (code e) (cdr (assoc code (entget e))))

(defun decimals (x places / dimzin s)
  (if (< (abs x) (* 0.5 (expt 0.1 places))) (setq x 0.0))
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun padded (n width / s)
  (setq s (itoa n))
  (while (< (strlen s) width) (setq s (strcat "0" s)))
  s)

;; The stations in world coordinates; a closed traverse ends on its first again.
(defun stations (e / i found)
  (setq i 0)
  (repeat (1+ (fix (+ 0.5 (vlax-curve-getendparam e))))
    (setq found (cons (vlax-curve-getpointatparam e i) found) i (1+ i)))
  (reverse found))

(defun plan (p) (list (car p) (cadr p)))

(defun bearing (p q / degrees)
  (setq degrees (/ (* 180.0 (atan (- (car q) (car p)) (- (cadr q) (cadr p)))) pi))
  (if (minusp degrees) (+ degrees 360.0) degrees))

(defun dms (degrees / s)
  (setq s (rem (fix (+ 0.5 (* degrees 3600.0))) 1296000))
  (strcat (padded (/ s 3600) 3) "-" (padded (rem (/ s 60) 60) 2) "-" (padded (rem s 60) 2)))

(defun rows (points / n run found)
  (setq n 0)
  (mapcar '(lambda (p q)
             (setq run (distance (plan p) (plan q)))
             (if (not (equal (plan p) (plan q) 1e-9))
               (setq n (1+ n)
                     found (cons (strcat (itoa n) "," (dms (bearing p q)) "," (decimals run 3)) found))))
          points (cdr points))
  (reverse found))

(defun c:legs (/ e lines file)
  (setq e (car (entsel "\nSelect the traverse: ")))
  (cond ((not (and e (wcmatch (group 0 e) "LWPOLYLINE,POLYLINE"))) (princ "\nThat is not a polyline."))
        ((progn (setq lines (rows (stations e))) (setq file (open "legs.csv" "w")))
         (foreach line (cons "LEG,BEARING,DISTANCE" lines) (write-line line file))
         (close file))
        ((princ "\nCannot write legs.csv.")))
  (princ))
