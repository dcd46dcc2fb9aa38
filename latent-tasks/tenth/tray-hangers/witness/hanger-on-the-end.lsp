;; A run that is an exact multiple of 1500 gets a hanger on its end.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun make-block (name tags)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (+ (if tags 2 0) (if (= name "*U") 1 0))) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 150.0)))
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 200.0) '(1 . "") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

(defun same-angle (a b) (and (equal (sin a) (sin b) 1e-6) (equal (cos a) (cos b) 1e-6)))

(defun expect (p turn) (setq want (cons (list (xyz p) turn) want)))

(defun v:setup ()
  (make-block "HANGER" nil)
  (make-line "E-TRAY" '(0 0) '(3000 0))
  (expect '(1500 0) 0.0))

(defun v:after (/ made)
  (setq made (entities '((0 . "INSERT"))))
  (vcheck "the number of hangers" (length want) (length made))
  (foreach e made
    (vcheck "block, layer and scale" '("HANGER" "E-HANG" 1.0 1.0) (list (dxf 2 e) (dxf 8 e) (dxf 41 e) (dxf 42 e))))
  (foreach w want
    (vcheck (strcat "a hanger at " (vl-princ-to-string (car w))) T
            (vl-some '(lambda (e) (and (equal (trans (dxf 10 e) e 0) (car w) 1e-3) (same-angle (dxf 50 e) (cadr w)))) made))))
