;; A manhole that could not be lifted has a cover level and no inverts, and is not left alone.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-block (name radius tags)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (+ (if tags 2 0) (if (= name "*U") 1 0))) '(10 0.0 0.0 0.0)))
  (entmake (list '(0 . "CIRCLE") '(8 . "0") '(10 0.0 0.0 0.0) (cons 40 radius)))
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 2.5) '(1 . "") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

;; values is a list of (tag text).
(defun make-insert (layer name p values)
  (entmake (list '(0 . "INSERT") (cons 8 layer) (cons 66 (if values 1 0)) (cons 2 name) (cons 10 (xyz p))))
  (foreach value values
    (entmake (list '(0 . "ATTRIB") (cons 8 layer) (cons 10 (xyz p)) '(40 . 2.5) (cons 1 (cadr value)) (cons 2 (car value)) '(70 . 0))))
  (if values (entmake (list '(0 . "SEQEND") (cons 8 layer))))
  (entlast))

(defun expect (item) (setq want (append want (list item))))

(defun chamber (name values depth / pairs)
  (setq pairs (mapcar 'list tags values))
  (expect (list (make-insert "DRAINAGE" name (list (* 30 (length want)) 0) pairs)
                (subst (list "DEPTH" depth) (assoc "DEPTH" pairs) pairs))))

(defun v:setup ()
  (setq tags '("REF" "CL" "IL1" "IL2" "DEPTH"))
  (make-block "MH" 0.6 tags)
  (chamber "MH" '("S1" "45.60" "" "" "UTL") "UTL")
  (chamber "MH" '("S2" "44.95" "43.10" "42.87" "") "2.08"))

(defun v:after ()
  (foreach item want
    (vcheck (cadr (assoc "REF" (cadr item))) (cadr item)
            (mapcar '(lambda (a) (list (vla-get-tagstring a) (vla-get-textstring a)))
                    (vlax-invoke (vlax-ename->vla-object (car item)) 'GetAttributes)))))
