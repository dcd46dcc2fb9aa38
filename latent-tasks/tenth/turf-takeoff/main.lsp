(vl-load-com)

(defun members (ss / i found)
  (if ss
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun select (filter) (members (ssget "_X" filter)))

(defun decimals (x places / dimzin s)
  (if (< (abs x) (* 0.5 (expt 0.1 places))) (setq x 0.0))
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun lawns ()
  (vl-remove-if-not
    '(lambda (e) (vlax-curve-isclosed e))
    (select '((0 . "LWPOLYLINE,POLYLINE,CIRCLE,ELLIPSE,SPLINE") (8 . "L-LAWN*") (410 . "Model")
              (-4 . "<NOT") (-4 . "<AND") (0 . "POLYLINE") (-4 . "&") (70 . 80) (-4 . "AND>") (-4 . "NOT>")))))

(defun square-metres (e) (/ (vlax-curve-getarea e) 1e6))

(defun c:turf (/ found total)
  (setq found (lawns)
        total (apply '+ (cons 0.0 (mapcar 'square-metres found))))
  (princ (strcat "\nTurf: " (itoa (length found)) " areas, " (decimals total 2) " m2"))
  (princ))
