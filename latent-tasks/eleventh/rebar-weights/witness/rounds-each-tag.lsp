;; Each tag is rounded before it is added, so many small links give a wrong total.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A tag is a name, or (name value) for a constant attribute.
(defun make-block (name tags)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if tags 2 0)) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "LINE") (8 . "0") (10 0.0 0.0 0.0) (11 600.0 0.0 0.0)))
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 250.0) (cons 1 (if (listp tag) (cadr tag) "")) '(3 . "Value")
                   (cons 2 (if (listp tag) (car tag) tag)) (cons 70 (if (listp tag) 2 0)))))
  (entmake '((0 . "ENDBLK"))))

;; A value is (tag text) or (tag text layer).
(defun make-insert (layer name p values extra)
  (entmake (append (list '(0 . "INSERT") (cons 8 layer) (cons 66 (if values 1 0)) (cons 2 name) (cons 10 (xyz p))) extra))
  (foreach value values
    (entmake (list '(0 . "ATTRIB") (cons 8 (cond ((caddr value)) (layer))) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 (cadr value)) (cons 2 (car value)) '(70 . 0))))
  (if values (entmake (list '(0 . "SEQEND") (cons 8 layer))))
  (entlast))

(defun v:setup ()
  (make-block "BARTAG" '("DIA" "QTY" "LENGTH"))
  (repeat 10 (bars "8" "1" "1130"))
  (setq want '("8,10,4.5")))

(defun bars (dia qty len)
  (make-insert "S-REBAR" "BARTAG" (list 0 (setq y (+ 1000 (cond (y) (0))))) (list (list "DIA" dia) (list "QTY" qty) (list "LENGTH" len)) nil))

(defun v:after (/ file line rows)
  (vcheck "the file exists" T (and (setq file (open "rebar.csv" "r"))))
  (if file
    (progn
      (while (setq line (read-line file)) (setq rows (cons line rows)))
      (close file)))
  (vcheck "lines" (cons "DIA,BARS,KG" want) (reverse rows)))
