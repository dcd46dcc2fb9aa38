(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun mk-layer (name colour flags)
  (entmake (list '(0 . "LAYER") '(100 . "AcDbSymbolTableRecord") '(100 . "AcDbLayerTableRecord") (cons 2 name) (cons 70 flags) (cons 62 colour) '(6 . "Continuous"))))

(defun mk-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun report (/ f s found)
  (if (setq f (open (strcat (getvar "DWGPREFIX") "layers.txt") "r"))
    (progn (while (setq s (read-line f)) (setq found (cons s found))) (close f)))
  found)

(defun v:setup ()
  (mk-layer "WALL" 1 0) (mk-layer "OLD" 8 1)
  (mk-line "WALL" '(0 0) '(100 0)) (mk-line "OLD" '(0 50) '(100 50)) (mk-line "0" '(0 90) '(100 90))
  (setq want '("0;7;ON" "WALL;1;ON" "OLD;8;FROZEN")))

(defun v:after (/ made)
  (setq made (report))
  (vcheck "number of lines" (length want) (length made))
  (foreach w want (vcheck w T (and (member w made) T))))
