(defun c:hydrant (/ from ss i insert at gaps)
  (if (and (setq from (getpoint "\nFrom: ")) (setq ss (ssget "_X" '((0 . "INSERT") (410 . "Model")))))
    (progn
      (repeat (setq i (sslength ss))
        (setq insert (ssname ss (setq i (1- i)))
              at (trans (cdr (assoc 10 (entget insert))) insert 0))
        (if (= "HYDRANT" (block-name insert))
          (setq gaps (cons (distance (trans from 1 0) (list (car at) (cadr at))) gaps))))
      (if gaps (princ (strcat "\nNearest = " (fixed (apply 'min gaps) 1))))))
  (princ))

;; A dynamic block that has been changed is stored under an anonymous name.
(defun block-name (insert)
  (vl-load-com)
  (strcase (vla-get-effectivename (vlax-ename->vla-object insert))))

;; rtos drops zeros unless DIMZIN is 0.
(defun fixed (number decimals / zeros text)
  (setq zeros (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq text (rtos number 2 decimals))
  (setvar "DIMZIN" zeros)
  text)
