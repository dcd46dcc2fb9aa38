(defun c:zbbz (/ picked curve i at)
  (vl-load-com)
  (if (and (setq picked (entsel "\n选择多段线: "))
           (wcmatch (cdr (assoc 0 (entget (setq curve (car picked))))) "*POLYLINE"))
    (repeat (setq i (+ (fix (vlax-curve-getendparam curve)) (if (vlax-curve-isclosed curve) 0 1)))
      (setq at (vlax-curve-getpointatparam curve (setq i (1- i))))
      (label at (strcat "X=" (fixed (cadr at) 3) " Y=" (fixed (car at) 3)))))
  (princ))

(defun label (at text)
  (entmake (list '(0 . "TEXT") '(8 . "坐标") (cons 10 at) '(40 . 2.0) (cons 1 text))))

;; rtos drops zeros unless DIMZIN is 0.
(defun fixed (number decimals / zeros text)
  (setq zeros (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq text (rtos number 2 decimals))
  (setvar "DIMZIN" zeros)
  text)
