;; Fillet arcs in the selection get centre lines.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun ss-list (ss / i found)
  (if ss (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun entities (filter) (ss-list (ssget "_X" filter)))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun mk-pline (layer flags vertices extra)
  (entmakex (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer))
                    (if (assoc 410 extra) (list '(67 . 1) (assoc 410 extra)))
                    (list '(100 . "AcDbPolyline") (cons 90 (length vertices)) (cons 70 flags))
                    (vl-remove (assoc 410 extra) extra)
                    (apply 'append (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun mk-circle (layer p r extra) (entmakex (append (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r))) extra)))

(defun expect (item) (setq want (cons item want)))

(defun check-lines (layer / made)
  (setq made (mapcar '(lambda (e) (list (dxf 10 e) (dxf 11 e))) (entities (list '(0 . "LINE") (cons 8 layer)))))
  (vcheck "number of lines" (length want) (length made))
  (foreach w want
    (setq w (mapcar 'xyz w))
    (vcheck (strcat "a line " (vl-princ-to-string w)) T (vl-some '(lambda (m) (or (equal m w 1e-6) (equal (reverse m) w 1e-6))) made))))

(defun cross (x y z r) (expect (list (list (- x r) y z) (list (+ x r) y z))) (expect (list (list x (- y r) z) (list x (+ y r) z))))

(defun v:setup ()
  (mk-circle "PART" '(20 20) 5 nil) (cross 20 20 0 8)
  (mk-circle "PART" '(70 30) 12 nil) (cross 70 30 0 15)
  (mk-pline "PART" 1 (box 0 0 100 60) nil)
  (mk-circle "OTHER" '(200 30) 9 nil)
  (entmake '((0 . "ARC") (8 . "PART") (10 90.0 50.0 0.0) (40 . 6.0) (50 . 0.0) (51 . 1.5))))

(defun v:after (/ made)
  (check-lines "CL")
  (foreach e (entities '((8 . "CL")))
    (vcheck "colour by layer" 256 (cond ((dxf 62 e)) (256)))
    (vcheck "linetype by layer" "BYLAYER" (strcase (cond ((dxf 6 e)) ("BYLAYER"))))))
