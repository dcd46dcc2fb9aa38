;; A ceiling of fittings placed with MINSERT counts as one.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A definition is (tag default flags).
(defun make-block (name definitions)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (+ (if definitions 2 0) (if (= name "*U") 1 0))) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 100.0)))
  (foreach d definitions
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 100.0) (cons 1 (cadr d)) (cons 3 (car d)) (cons 2 (car d)) (cons 70 (caddr d)))))
  (entmake '((0 . "ENDBLK"))))

;; values is a list of (tag text).
(defun make-insert (layer name p values more)
  (entmake (append (list '(0 . "INSERT") (cons 8 layer) (cons 66 (if values 1 0)) (cons 2 name) (cons 10 (xyz p))) more))
  (foreach value values
    (entmake (list '(0 . "ATTRIB") (cons 8 layer) (cons 10 (xyz p)) '(40 . 100.0) (cons 1 (cadr value)) (cons 2 (car value)) '(70 . 0))))
  (if values (entmake (list '(0 . "SEQEND") (cons 8 layer))))
  (entlast))

(defun v:setup ()
  (make-block "FITTING" '(("CIRCUIT" "" 0) ("WATTS" "" 0)))
  (make-insert "E-POWER" "FITTING" '(0 0) '(("CIRCUIT" "L1") ("WATTS" "36")) '((70 . 3) (71 . 2) (44 . 2400.0) (45 . 2400.0)))
  (setq want '("L1 = 216 W")))

(defun fitting (x circuit watts)
  (make-insert "E-POWER" "FITTING" (list x 0) (list (list "CIRCUIT" circuit) (list "WATTS" watts)) nil))

(defun v:after (/ file line rows)
  (vcheck "the file exists" T (and (setq file (open "loads.txt" "r"))))
  (if file (progn (while (setq line (read-line file)) (setq rows (cons line rows))) (close file)))
  (vcheck "the totals" want (reverse rows)))
