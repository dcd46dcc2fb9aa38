(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun obj (e) (vlax-ename->vla-object e))

(defun ss-list (ss / i found)
  (if ss (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun entities (filter) (ss-list (ssget "_X" filter)))

(defun two-places (x / zin s)
  (setq zin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 2))
  (setvar "DIMZIN" zin)
  s)

(defun plate-p (e)
  (or (= (dxf 0 e) "CIRCLE") (= 1 (logand 89 (dxf 70 e)))))

(defun c:plateweight (/ thick area)
  (initget 7)
  (setq thick (getreal "\n板厚 (mm): ") area 0.0)
  (foreach e (entities '((0 . "LWPOLYLINE,POLYLINE,CIRCLE") (8 . "PLATE") (410 . "Model")))
    (if (plate-p e) (setq area (+ area (vla-get-area (obj e))))))
  (princ (strcat "\nTOTAL=" (two-places (* area thick 7.85e-6)) " kg"))
  (princ))
