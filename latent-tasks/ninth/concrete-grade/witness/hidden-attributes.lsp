;; Invisible attributes, which feed the schedules, keep the old grade.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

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
  (make-block "TAG" '(("GRADE" "C30" 1)))
  (expect (setq e (make-insert "NOTES" "TAG" '(0 0) '(("GRADE" "C30")) nil)) "C35")
  (vla-put-invisible (vlax-ename->vla-object (entnext e)) :vlax-true))

(defun expect (e s) (setq want (cons (list e s) want)))

(defun v:after ()
  (foreach w want
    (vcheck (cadr w) (cadr w)
            (if (= (dxf 0 (car w)) "INSERT")
              (attribute (car w) "GRADE")
              (vla-get-textstring (vlax-ename->vla-object (car w)))))))
