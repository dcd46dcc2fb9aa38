;; Run from a layout, it puts the labels on the sheet.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-line (layer a b more)
  (entmakex (append (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b))) more)))

(defun make-arc (layer c r from to more)
  (entmakex (append (list '(0 . "ARC") (cons 8 layer) (cons 10 (xyz c)) (cons 40 r)
                          (cons 50 (* pi (/ from 180.0))) (cons 51 (* pi (/ to 180.0))))
                    more)))

(defun expect (x) (setq want (append want (list x))))

(defun v:setup ()
  (make-arc "KERB" '(10 10) 7.25 45 135 nil)
  (expect '("R=7.25" (10 17.25)))
  (make-arc "KERB" '(50 10) 12.75 150 210 nil)
  (expect '("R=12.75" (37.25 10)))
  (make-line "KERB" '(0 0) '(30 0) nil)
  (make-arc "VERGE" '(80 10) 5.0 0 90 nil)
  (setvar "CTAB" "Layout1"))

(defun v:after (/ made)
  (setq made (entities '((0 . "TEXT") (8 . "KERB-TEXT"))))
  (vcheck "one label for each arc" (length want) (length made))
  (foreach e made
    (vcheck "in model space" "Model" (dxf 410 e))
    (vnear "height" 0.5 (dxf 40 e) 1e-9)
    (vnear "horizontal" 0.0 (dxf 50 e) 1e-9)
    (vcheck "middle centre" '(1 2) (list (dxf 72 e) (dxf 73 e))))
  (foreach w want
    (vcheck (strcat (car w) " on its arc") T
            (vl-some '(lambda (e) (and (= (dxf 1 e) (car w)) (equal (xyz (cadr w)) (dxf 11 e) 1e-6))) made))))
