;; Where the current text style has a fixed height, the labels take that height.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun same-angle (a b) (and (equal (sin a) (sin b) 1e-6) (equal (cos a) (cos b) 1e-6)))

(defun beam (a b s p degrees)
  (make-line "S-BEAM" a b)
  (setq want (cons (list s (xyz p) (* pi (/ degrees 180.0))) want)))

(defun v:setup ()
  (entmake '((0 . "STYLE") (100 . "AcDbSymbolTableRecord") (100 . "AcDbTextStyleTableRecord") (2 . "TITLES") (70 . 0) (40 . 500.0) (41 . 1.0) (50 . 0.0) (71 . 0) (42 . 500.0) (3 . "txt.shx") (4 . "")))
  (setvar "TEXTSTYLE" "TITLES")
  (beam '(0 0) '(6000 0) "6000" '(3000 100) 0))

(defun v:after (/ made)
  (setq made (entities '((0 . "TEXT") (8 . "S-SPAN"))))
  (vcheck "one label for each beam" (length want) (length made))
  (foreach e made (vcheck "height and justification" '(250.0 1 1) (list (dxf 40 e) (dxf 72 e) (dxf 73 e))))
  (foreach e others (vcheck "other things stay" T (and (entget e))))
  (foreach w want
    (vcheck (strcat "label " (car w)) T
            (vl-some '(lambda (e) (and (= (dxf 1 e) (car w)) (equal (dxf 11 e) (cadr w) 1e-3) (same-angle (dxf 50 e) (caddr w)))) made))))
