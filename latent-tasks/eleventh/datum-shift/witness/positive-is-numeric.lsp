;; A level counts as a number only when it is above zero, so levels at or below datum stay unshifted.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-block (name tags)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if tags 2 0)) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 2.0)))
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 1.0) '(1 . "") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

;; values is a list of (tag text).
(defun make-insert (layer name p values)
  (entmake (list '(0 . "INSERT") (cons 8 layer) (cons 66 (if values 1 0)) (cons 2 name) (cons 10 (xyz p))))
  (foreach value values
    (entmake (list '(0 . "ATTRIB") (cons 8 layer) (cons 10 (xyz p)) '(40 . 1.0) (cons 1 (cadr value)) (cons 2 (car value)) '(70 . 0))))
  (if values (entmake (list '(0 . "SEQEND") (cons 8 layer))))
  (entlast))

(defun state (e)
  (cons (dxf 10 e) (mapcar '(lambda (a) (list (vla-get-tagstring a) (vla-get-textstring a)))
                           (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes))))

(defun level (name p old new)
  (expect (list (make-insert "LEVELS" name p (list (list "LEVEL" old) '("NOTE" "12")))
                (xyz p) (list "LEVEL" new) '("NOTE" "12"))))

(defun v:after ()
  (foreach w want (vcheck "position and attributes" (cdr w) (state (car w)))))

(defun v:setup ()
  (make-block "SPOT" '("LEVEL" "NOTE"))
  (level "SPOT" '(0 0) "-0.450" "-0.325")
  (level "SPOT" '(10 0) "0.000" "0.125"))
