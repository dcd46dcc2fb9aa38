;; In single-line text the underline code %%U makes the grade look like part of a word.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-text (layer p s more)
  (entmakex (append (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s)) more)))

(defun attribute (e tag / found)
  (foreach a (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes)
    (if (= (vla-get-tagstring a) tag) (setq found (vla-get-textstring a))))
  found)

(defun v:setup ()
  (expect (make-text "NOTES" '(0 0) "%%UC30 SLAB DETAIL" nil) "%%UC35 SLAB DETAIL"))

(defun expect (e s) (setq want (cons (list e s) want)))

(defun v:after ()
  (foreach w want
    (vcheck (cadr w) (cadr w)
            (if (= (dxf 0 (car w)) "INSERT")
              (attribute (car w) "GRADE")
              (vla-get-textstring (vlax-ename->vla-object (car w)))))))
