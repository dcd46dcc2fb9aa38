;; A prefix with # in it is read as a pattern and is added twice.
(vl-load-com)

(defun obj (e) (vlax-ename->vla-object e))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun mk-block (name tags)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if tags 2 0)) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "LINE") (8 . "0") (10 0.0 0.0 0.0) (11 10.0 5.0 0.0)))
  (foreach tag tags (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 2.5) '(1 . "") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

(defun mk-insert (name p extra atts)
  (entmake (append (list '(0 . "INSERT") '(8 . "SERVICES") (cons 2 name) (cons 10 (xyz p))) (if atts '((66 . 1))) extra))
  (foreach a atts (entmake (list '(0 . "ATTRIB") '(8 . "0") (cons 10 (xyz p)) '(40 . 2.5) (cons 1 (cdr a)) (cons 2 (car a)) '(70 . 0))))
  (if atts (entmake '((0 . "SEQEND"))))
  (entlast))

(defun expect (item) (setq want (cons item want)))

(defun device (name atts result)
  (expect (list (mk-insert name (list (* 100 (length want)) 0) nil atts) result)))

(defun blocks () (mk-block "SMOKE" '("ADDR" "ZONE")) (mk-block "SOUNDER" '("ADDR")))

(defun v:setup ()
  (blocks) (device "SMOKE" '(("ADDR" . "#2-001") ("ZONE" . "A")) '("#2-001" "A")))

(defun v:after (/ made)
  (foreach w want (vcheck "attributes" (cadr w) (mapcar 'vla-get-textstring (vlax-invoke (obj (car w)) 'GetAttributes)))))
