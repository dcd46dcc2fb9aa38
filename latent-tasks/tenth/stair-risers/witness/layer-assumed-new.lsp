;; Where A-STAIR already exists, its colour is overwritten.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-layer (name flags color)
  (entmake (list '(0 . "LAYER") '(100 . "AcDbSymbolTableRecord") '(100 . "AcDbLayerTableRecord")
                 (cons 2 name) (cons 70 flags) (cons 62 color) '(6 . "Continuous"))))

;; The first riser runs from a to b, and each further one is moved by step.
(defun expect (a b step count)
  (repeat count
    (setq want (cons (list (xyz a) (xyz b)) want) a (mapcar '+ a step) b (mapcar '+ b step))))

(defun v:setup ()
  (make-layer "A-STAIR" 0 30)
  (expect '(1000 1400) '(1000 2600) '(280 0) 9))

(defun v:after (/ made)
  (setq made (entities '((0 . "LINE") (8 . "A-STAIR"))))
  (vcheck "one line for each riser" (length want) (length made))
  (foreach e made (vcheck "ByLayer" 256 (cond ((dxf 62 e)) (256))))
  (foreach w want
    (vcheck (strcat "a riser at " (vl-princ-to-string w)) T
            (vl-some '(lambda (e) (or (equal w (list (dxf 10 e) (dxf 11 e)) 1e-3) (equal w (list (dxf 11 e) (dxf 10 e)) 1e-3))) made))))
