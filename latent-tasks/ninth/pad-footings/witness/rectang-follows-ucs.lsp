;; RECTANG draws along the UCS axes, so under a turned UCS the pad is a skewed oblong.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-circle (layer p r more)
  (entmakex (append (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r))) more)))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun set-ucs (origin degrees)
  (command "_.UCS" "_Origin" "_non" (xyz origin))
  (if (/= degrees 0) (command "_.UCS" "_Z" degrees)))

(defun v:setup ()
  (make-circle "S-COL" '(6000 4500) 200 nil)
  (set-ucs '(0 0) 20)
  (setq want '((6000 4500 0 1000))))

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
