;; The fitting on the floor above is erased as a double.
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

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (make-block "BATTEN" nil)
  (expect (list (fitting "BATTEN" '(0 0 2700) nil)))
  (expect (list (fitting "BATTEN" '(0 0 6000) nil))))

(defun fitting (name p extra) (make-insert "E-LIGHT" name p nil extra))

;; Each item of want is a set of inserts of which just one must be left.
(defun v:after (/ count)
  (setq count 0)
  (foreach group want
    (vcheck "one is left" 1 (length (vl-remove-if-not 'entget group)))
    (setq count (+ count (1- (length group)))))
  (vcheck "the count is printed" T (and (vl-string-search (strcat (itoa count) " doubles erased") (v:output)))))
