;; Run from a sheet, the fills are put in paper space.
(vl-load-com)

(defun obj (e) (vlax-ename->vla-object e))

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun on-sheet (name) (setvar "CTAB" name))

(defun make-circle (layer c r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz c)) (cons 40 (float r)))))

(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun same-set (label wanted got)
  (vcheck (strcat label ": count") (length wanted) (length got))
  (foreach item wanted
    (vcheck (strcat label ": " (vl-princ-to-string item)) T (vl-some '(lambda (g) (equal item g 1e-4)) got))))

(defun filled (x y w h area)
  (expect (list "SOLID" 256 "Model" (float area) (list x y) (list (+ x w) (+ y h)))))

(defun column (x y w h) (make-pline "COLU" 1 (box x y w h)) (filled x y w h (* w h)))

(defun describe (e / low high)
  (vla-getboundingbox (obj e) 'low 'high)
  (append (list (dxf 2 e) (vla-get-color (obj e)) (dxf 410 e) (vla-get-area (obj e)))
          (mapcar '(lambda (p) (list (car p) (cadr p))) (list (vlax-safearray->list low) (vlax-safearray->list high)))))

(defun v:setup ()
  (column 0 0 500 500) (column 6000 0 400 600)
  (make-circle "COLU" '(12000 300) 300) (filled 11700 0 600 600 (* pi 90000))
  (make-pline "COLU" 0 '((0 3000) (500 3000) (500 3500))) (make-pline "WALL" 1 (box 0 6000 3000 200)) (on-sheet "Layout1"))

(defun v:after ()
  (same-set "fills" want (mapcar 'describe (select '((0 . "HATCH") (8 . "COLU-HATCH"))))))
