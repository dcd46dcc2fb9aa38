;; A zero level typed with the ± character is taken for words and left alone.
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
  (make-block "LEVEL" '("ELEV"))
  (level "±0.000" "0.125"))

(defun level (old new)
  (expect (list (make-insert "A-LEVEL" "LEVEL" (list 0 (* 1000 (length want))) (list (list "ELEV" old)) nil) new)))

(defun v:after ()
  (foreach item want
    (vcheck "属性值" (cdr item)
            (mapcar 'vla-get-textstring (vlax-invoke (vlax-ename->vla-object (car item)) 'GetAttributes)))))
