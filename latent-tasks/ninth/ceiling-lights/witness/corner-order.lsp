;; Picked from the top right, the lights are laid out beyond the room.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

;; A definition is (tag default flags).
(defun make-block (name definitions)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (+ (if definitions 2 0) (if (= name "*U") 1 0))) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 100.0)))
  (foreach d definitions
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 100.0) (cons 1 (cadr d)) (cons 3 (car d)) (cons 2 (car d)) (cons 70 (caddr d)))))
  (entmake '((0 . "ENDBLK"))))

(defun attribute (e tag / found)
  (foreach a (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes)
    (if (= (vla-get-tagstring a) tag) (setq found (vla-get-textstring a))))
  found)

(defun v:setup ()
  (make-block "LIGHT" nil)
  (setq turn 0.0 want '((2000 3000) (4000 3000) (6000 3000) (2000 5000) (4000 5000) (6000 5000))))

(defun v:after (/ made)
  (setq made (entities '((0 . "INSERT") (2 . "LIGHT"))))
  (vcheck "one for each cell" (length want) (length made))
  (foreach e made
    (vcheck "layer" "E-LITE" (dxf 8 e))
    (vnear "scale and rotation" (list 1.0 1.0 turn) (list (dxf 41 e) (dxf 42 e) (dxf 50 e)) 1e-6)
    (foreach d defaults (vcheck "attribute" (cadr d) (attribute e (car d)))))
  (foreach p want
    (vcheck (strcat "a light at " (vl-princ-to-string p)) T (vl-some '(lambda (e) (equal (xyz p) (dxf 10 e) 1e-4)) made))))
