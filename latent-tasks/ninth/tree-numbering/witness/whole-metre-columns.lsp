;; X values within a unit of each other count as the same, so close trees are ordered south to north and not west to east.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-block (name tags)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if tags 2 0)) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 0.5)))
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 0.2) '(1 . "") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

;; values is a list of (tag text); more is further groups.
(defun make-insert (layer name p values more)
  (entmake (append (list '(0 . "INSERT") (cons 8 layer) (cons 66 (if values 1 0)) (cons 2 name) (cons 10 (xyz p))) more))
  (foreach value values
    (entmake (append (list '(0 . "ATTRIB") (cons 8 layer) (cons 10 (xyz p)) '(40 . 0.2) (cons 1 (cadr value)) (cons 2 (car value)) '(70 . 0)) more)))
  (if values (entmake (list '(0 . "SEQEND") (cons 8 layer))))
  (entlast))

(defun attribute (e tag)
  (vl-some '(lambda (a) (if (= (vla-get-tagstring a) tag) (vla-get-textstring a)))
           (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes)))

(defun expect (e no) (setq want (cons (list e no) want)))

(defun plant (name p no) (expect (make-insert "L-TREE" name p '(("NO" "X") ("SPECIES" "Ginkgo")) nil) no))

(defun v:after ()
  (foreach w want
    (vcheck "编号" (cadr w) (attribute (car w) "NO"))
    (vcheck "树种不变" "Ginkgo" (attribute (car w) "SPECIES"))))

(defun v:setup ()
  (make-block "TREE" '("NO" "SPECIES"))
  (plant "TREE" '(12.1 30) "T01")
  (plant "TREE" '(12.8 4) "T02"))
