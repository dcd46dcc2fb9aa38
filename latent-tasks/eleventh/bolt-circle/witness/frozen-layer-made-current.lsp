;; The layer is made current to draw on it, which fails when it is frozen.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-layer (name colour flags)
  (entmake (list '(0 . "LAYER") '(100 . "AcDbSymbolTableRecord") '(100 . "AcDbLayerTableRecord")
                 (cons 2 name) (cons 70 flags) (cons 62 colour) '(6 . "Continuous"))))

(defun flange (c start pitch n radius / i)
  (expect (list "PCD" (xyz c) pitch))
  (setq i -1)
  (repeat n (expect (list "HOLES" (polar (xyz c) (+ start (/ (* 2 pi (setq i (1+ i))) n)) pitch) radius))))

(defun v:after (/ made)
  (setq made (select '((0 . "CIRCLE") (410 . "Model"))))
  (vcheck "circles" (length want) (length made))
  (foreach w want
    (vcheck (vl-princ-to-string w) T
            (vl-some '(lambda (e) (equal w (list (strcase (dxf 8 e)) (trans (dxf 10 e) e 0) (dxf 40 e)) 1e-5)) made))))

(defun v:setup ()
  (make-layer "PCD" 1 1)
  (flange '(100 50) 0.0 60.0 6 7.0))
