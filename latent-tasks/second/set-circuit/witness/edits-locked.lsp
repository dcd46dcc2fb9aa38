;; Selected lights on a locked layer are changed.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun lock (name) (vla-put-lock (vlax-ename->vla-object (tblobjname "LAYER" name)) :vlax-true))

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

(defun attribute-values (e)
  (mapcar '(lambda (a) (cons (vla-get-tagstring a) (vla-get-textstring a)))
          (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes)))

(defun expect (x) (setq want (append want (list x))))

(defun v:setup ()
  (make-block "LIGHT" '("CIRCUIT" "TYPE"))
  (make-block "SWITCH" '("CIRCUIT" "TYPE"))
  (expect (list (make-insert "LIGHT" "E-EXIST" '(900 0) '(("CIRCUIT" . "OLD") ("TYPE" . "A")) nil) '(("CIRCUIT" . "OLD") ("TYPE" . "A"))))
  (expect (list (make-insert "SWITCH" "E-LITE" '(800 0) '(("CIRCUIT" . "OLD") ("TYPE" . "A")) nil) '(("CIRCUIT" . "OLD") ("TYPE" . "A"))))
  (expect (list (make-insert "LIGHT" "E-LITE" '(0 0) '(("CIRCUIT" . "OLD") ("TYPE" . "A")) nil) '(("CIRCUIT" . "L1-07") ("TYPE" . "A"))))
  (lock "E-EXIST"))

(defun v:after ()
  (foreach w want (vcheck "attribute values" (cadr w) (attribute-values (car w)))))
