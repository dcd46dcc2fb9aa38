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

(defun make-circle (layer p r more)
  (entmakex (append (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r))) more)))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun v:setup ()
  (make-circle "S-COL" '(0 0) 200 nil)
  (make-circle "S-COL" '(6000 4500) 300 nil)
  (make-circle "S-GRID" '(0 9000) 400 nil)
  (make-line "S-COL" '(5000 0) '(5400 0) nil)
  (setq want '((0 0 0 1000) (6000 4500 0 1200))))

(defun corners (e) (mapcar '(lambda (i) (vlax-curve-getpointatparam e i)) '(0 1 2 3)))

;; A pad is (x y z side).
(defun fits (pad e / h)
  (setq h (/ (cadddr pad) 2.0))
  (vl-every '(lambda (c) (vl-some '(lambda (p) (equal p (xyz (list (car c) (cadr c) (caddr pad))) 1e-4)) (corners e)))
            (box (- (car pad) h) (- (cadr pad) h) (* 2 h) (* 2 h))))

(defun v:after (/ made)
  (setq made (entities '((8 . "S-FTG"))))
  (vcheck "one pad for each column" (length want) (length made))
  (foreach e made
    (vcheck "closed, with four corners" '(1 4) (list (logand 1 (dxf 70 e)) (dxf 90 e)))
    (vcheck "in model space" "Model" (dxf 410 e))
    (vcheck "ByLayer" 256 (cond ((dxf 62 e)) (256))))
  (foreach pad want
    (vcheck (strcat "pad " (vl-princ-to-string pad)) T (vl-some '(lambda (e) (fits pad e)) made))))
