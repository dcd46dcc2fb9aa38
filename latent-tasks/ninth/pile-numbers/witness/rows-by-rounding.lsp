;; Rows are found by rounding Y to hundreds, which splits a row that straddles a rounding step.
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

(defun attribute (e tag / found)
  (foreach a (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes)
    (if (= (vla-get-tagstring a) tag) (setq found (vla-get-textstring a))))
  found)

(defun v:setup ()
  (make-block "PILE" '(("NO" "" 0)))
  (pile "PILE" '(1000 4040) "P01")
  (pile "PILE" '(4000 4060) "P02"))

(defun pile (name p number)
  (setq want (cons (list (make-insert "S-PILE" name p '(("NO" "X")) nil) "NO" number) want)))

(defun v:after ()
  (foreach w want (vcheck (strcat (cadr w) " 应为 " (caddr w)) (caddr w) (attribute (car w) (cadr w)))))
