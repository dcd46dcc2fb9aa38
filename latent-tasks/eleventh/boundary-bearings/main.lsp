(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun plan (p) (list (car p) (cadr p)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Adds an entity to model space, with its properties ByLayer.
(defun draw (kind layer data)
  (ensure-layer layer)
  (entmakex (append (list (cons 0 kind) '(67 . 0) '(410 . "Model") (cons 8 layer) '(62 . 256) '(6 . "ByLayer") '(370 . -1)) data)))

(defun decimals (x places / dimzin s)
  (if (< (abs x) (* 0.5 (expt 0.1 places))) (setq x 0.0))
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun pad (n width / s)
  (setq s (itoa n))
  (while (< (strlen s) width) (setq s (strcat "0" s)))
  s)

(defun azimuth (a b) (rem (- 450.0 (* 180.0 (/ (angle (plan a) (plan b)) pi))) 360.0))

(defun dms (degrees / seconds)
  (setq seconds (rem (fix (+ 0.5 (* 3600.0 degrees))) 1296000))
  (strcat (pad (/ seconds 3600) 3) "%%d" (pad (rem (/ seconds 60) 60) 2) "'" (pad (rem seconds 60) 2) "\""))

(defun c:bearings (/ a b span)
  (foreach e (select '((0 . "LINE") (8 . "BOUNDARY") (410 . "Model")))
    (setq a (dxf 10 e) b (dxf 11 e) span (distance (plan a) (plan b)))
    (if (> span 1e-8)
      (draw "TEXT" "BEARINGS"
            (list (cons 10 (mapcar '(lambda (u v) (/ (+ u v) 2.0)) a b)) '(40 . 1.5) '(50 . 0.0)
                  (cons 1 (strcat (dms (azimuth a b)) " " (decimals span 2)))))))
  (princ))
