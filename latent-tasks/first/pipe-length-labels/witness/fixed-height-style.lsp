;; TEXT does not ask for a height when the current style has a fixed one, so the answers slip by one.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun make-circle (layer c r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz c)) (cons 40 (float r)))))

(defun same-set (label wanted got)
  (vcheck (strcat label ": count") (length wanted) (length got))
  (foreach item wanted
    (vcheck (strcat label ": " (vl-princ-to-string item)) T (vl-some '(lambda (g) (equal item g 1e-4)) got))))

(defun pipe (a b label degrees)
  (make-line "PIPE" a b)
  (expect (list label (mapcar '(lambda (u v) (/ (+ u v) 2.0)) (xyz a) (xyz b))
                (cos (* pi (/ degrees 180.0))) (sin (* pi (/ degrees 180.0))) 250.0 1 1 "Model")))

(defun v:setup ()
  (pipe '(0 0) '(3250 0) "L=3.25m" 0) (pipe '(5000 0) '(5000 4120) "L=4.12m" 90)
  (pipe '(9000 6000) '(6550 6000) "L=2.45m" 0) (make-line "WALL" '(0 -900) '(8000 -900)) (make-circle "PIPE" '(0 3000) 100) (entmake '((0 . "STYLE") (100 . "AcDbSymbolTableRecord") (100 . "AcDbTextStyleTableRecord") (2 . "H350") (70 . 0) (40 . 350.0) (41 . 1.0) (3 . "txt.shx"))) (setvar "TEXTSTYLE" "H350"))

(defun v:after ()
  (same-set "labels" want
    (mapcar '(lambda (e) (list (dxf 1 e) (dxf 11 e) (cos (dxf 50 e)) (sin (dxf 50 e)) (dxf 40 e) (dxf 72 e) (dxf 73 e) (dxf 410 e)))
            (select '((0 . "TEXT") (8 . "PIPE-TXT"))))))
