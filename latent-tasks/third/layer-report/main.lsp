(vl-load-com)

(defun layer-state (flags colour)
  (cond ((= 1 (logand 1 flags)) "FROZEN") ((minusp colour) "OFF") ("ON")))

(defun c:layerreport (/ *error* f row name colour flags)
  (defun *error* (msg) (if f (close f)) (princ msg) (princ))
  (if (setq f (open (strcat (getvar "DWGPREFIX") "layers.txt") "w"))
    (progn
      (while (setq row (tblnext "LAYER" (not row)))
        (setq name (cdr (assoc 2 row)) colour (cdr (assoc 62 row)) flags (cdr (assoc 70 row)))
        (if (not (wcmatch name "*|*"))
          (write-line (strcat name ";" (itoa (abs colour)) ";" (layer-state flags colour)) f)))
      (setq f (close f)))
    (princ "\nCannot write layers.txt."))
  (princ))
