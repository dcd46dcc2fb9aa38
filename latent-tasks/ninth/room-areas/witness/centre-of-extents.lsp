;; The centre of the extents of an L-shaped corridor is outside it.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun v:setup ()
  (make-pline "ROOM" 1 '((0 0) (8000 0) (8000 1500) (1500 1500) (1500 7000) (0 7000)))
  (setq want '(("S=20.25" (0 0 8000 1500) (0 0 1500 7000)))))

(defun within (p r) (and (< (car r) (car p) (caddr r)) (< (cadr r) (cadr p) (cadddr r))))

;; A room is its label and the rectangles (x1 y1 x2 y2) that make it up.
(defun v:after (/ made)
  (setq made (entities '((0 . "TEXT") (8 . "ROOM-AREA") (1 . "S=*"))))
  (vcheck "每个房间一个标注" (length want) (length made))
  (foreach e made (vcheck "字高和对齐" '(300.0 1 2) (list (dxf 40 e) (dxf 72 e) (dxf 73 e))))
  (foreach e kept (vcheck "别的文字还在" T (and (entget e))))
  (foreach room want
    (vcheck (strcat "房间内有 " (car room)) T
            (vl-some '(lambda (e) (and (= (dxf 1 e) (car room)) (vl-some '(lambda (r) (within (dxf 11 e) r)) (cdr room)))) made))))
