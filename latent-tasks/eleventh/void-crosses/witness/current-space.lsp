;; Run from a layout, the crosses are drawn on the sheet and not in the model.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun plan (p) (list (car p) (cadr p)))

(defun in-model (filter / ss i found)
  (if (setq ss (ssget "_X" (cons '(410 . "Model") filter)))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices extra)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (cons 10 (plan (xyz v))) (cons 42 (caddr (xyz v))))) vertices))
            extra)))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun joins (e p q)
  (or (and (equal (dxf 10 e) (xyz p) 1e-3) (equal (dxf 11 e) (xyz q) 1e-3))
      (and (equal (dxf 10 e) (xyz q) 1e-3) (equal (dxf 11 e) (xyz p) 1e-3))))

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (opening (box 0 0 2000 1500))
  (setvar "CTAB" "Layout1"))

(defun crossed (c) (expect (list (car c) (caddr c))) (expect (list (cadr c) (cadddr c))))

(defun opening (c) (make-pline "A-VOID" 1 c nil) (crossed c))

(defun v:after (/ made)
  (setq made (in-model '((0 . "LINE") (8 . "A-VOID-X"))))
  (vcheck "对角线数量" (length want) (length made))
  (foreach ends want
    (vcheck (strcat "对角线 " (vl-princ-to-string ends)) T (vl-some '(lambda (e) (joins e (car ends) (cadr ends))) made))))
