(vl-load-com)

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

(defun beds ()
  (append (select '((0 . "LWPOLYLINE,POLYLINE") (8 . "BEDS") (410 . "Model")
                    (-4 . "&") (70 . 1)
                    (-4 . "<NOT") (-4 . "&") (70 . 80) (-4 . "NOT>")))
          (select '((0 . "CIRCLE") (8 . "BEDS") (410 . "Model")))))

(defun bed-area (e) (vlax-curve-getarea e))

(defun round-up (x) (if (< (- x (fix x)) 1e-6) (fix x) (1+ (fix x))))

(defun c:mulch (/ depth found area)
  (initget 7)
  (setq depth (getreal "\nMulch depth in mm: ") found (beds) area 0.0)
  (foreach e found (setq area (+ area (/ (bed-area e) 1e6))))
  (princ (strcat "\nBeds: " (itoa (length found))))
  (princ (strcat "\nArea: " (decimals area 2) " m2"))
  (princ (strcat "\nBags: " (itoa (round-up (/ (* area depth) 50.0))) "\n"))
  (princ))
