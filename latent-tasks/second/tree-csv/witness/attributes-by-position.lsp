;; An insert whose attributes are in another order has its columns swapped.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-block (name tags)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if tags 2 0)) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 1.0)))
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 1.0) '(1 . "") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

;; Values are (tag . text) pairs.
(defun make-insert (name layer p values more)
  (entmake (append (list '(0 . "INSERT") (cons 8 layer) (cons 66 (if values 1 0)) (cons 2 name) (cons 10 (xyz p))) more))
  (foreach v values
    (entmake (list '(0 . "ATTRIB") (cons 8 layer) (cons 10 (xyz p)) '(40 . 1.0) (cons 1 (cdr v)) (cons 2 (car v)) '(70 . 0))))
  (if values (entmake (list '(0 . "SEQEND") (cons 8 layer))))
  (entlast))

(defun tree (no species p)
  (make-insert "TREE" "L-TREE" p (list (cons "NO" no) (cons "SPECIES" species)) nil))

(defun csv-path () (strcat (getvar "DWGPREFIX") "trees.csv"))

(defun read-lines (path / f s found)
  (if (setq f (open path "r"))
    (progn (while (setq s (read-line f)) (setq found (cons s found))) (close f)))
  (reverse found))

(defun expect (x) (setq want (append want (list x))))

(defun v:setup ()
  (make-block "TREE" '("NO" "SPECIES"))
  (make-block "SHRUB" '("NO" "SPECIES"))
  (tree "2" "Silver birch" '(30.25 14.75))
  (tree "1" "Oak" '(12.34 56.78))
  (tree "3" "Lime" '(45.678 9.123))
  (make-insert "SHRUB" "L-TREE" '(5 5) '(("NO" . "7") ("SPECIES" . "Box")) nil)
  (setq want '("NO,SPECIES,X,Y" "1,Oak,12.34,56.78" "2,Silver birch,30.25,14.75" "3,Lime,45.68,9.12"))
  (make-insert "TREE" "L-TREE" '(1.25 2.25) '(("SPECIES" . "Ash") ("NO" . "4")) nil)
  (expect "4,Ash,1.25,2.25"))

(defun v:after () (vcheck "the lines of trees.csv" want (read-lines (csv-path))))
