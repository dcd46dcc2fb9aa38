;; A block defined as Gate-Valve is passed over.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun ss-list (ss / i found)
  (if ss (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun entities (filter) (ss-list (ssget "_X" filter)))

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

(defun pose (e) (mapcar '(lambda (c) (dxf c e)) '(10 41 42 43 50 8 62 210)))

(defun valve (name p extra) (expect (cons "BALL-VALVE" (pose (mk-insert name p extra nil)))))

(defun other (name p extra) (expect (cons name (pose (mk-insert name p extra nil)))))

(defun v:setup ()
  (mk-block "Gate-Valve" nil) (mk-block "BALL-VALVE" nil) (valve "Gate-Valve" '(100 0) nil))

(defun v:after (/ made)
  (setq made (mapcar '(lambda (e) (cons (dxf 2 e) (pose e))) (entities '((0 . "INSERT")))))
  (vcheck "number of inserts" (length want) (length made))
  (foreach w want (vcheck (vl-princ-to-string w) T (vl-some '(lambda (m) (equal m w 1e-6)) made))))
