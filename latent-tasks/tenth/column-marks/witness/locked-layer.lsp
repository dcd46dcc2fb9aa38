;; Columns on a locked layer stop the routine.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun lock-layer (name) (vla-put-lock (vlax-ename->vla-object (tblobjname "LAYER" name)) :vlax-true))

(defun make-block (name tags)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (+ (if tags 2 0) (if (= name "*U") 1 0))) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 150.0)))
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 200.0) '(1 . "") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

;; values is a list of (tag text) or (tag text flags). extra holds further groups.
(defun make-insert (layer name p values extra)
  (entmake (append (list '(0 . "INSERT") (cons 8 layer) (cons 66 (if values 1 0)) (cons 2 name) (cons 10 (xyz p))) extra))
  (foreach value values
    (entmake (list '(0 . "ATTRIB") (cons 8 layer) (cons 10 (xyz p)) '(40 . 200.0) (cons 1 (cadr value)) (cons 2 (car value))
                   (cons 70 (cond ((caddr value)) (0))))))
  (if values (entmake (list '(0 . "SEQEND") (cons 8 layer))))
  (entlast))

(defun attribute (e tag / found)
  (while (and (setq e (entnext e)) (= (dxf 0 e) "ATTRIB"))
    (if (= (dxf 2 e) tag) (setq found (dxf 1 e))))
  found)

(defun column (name p old new)
  (setq want (cons (list (make-insert "S-COLS" name p (list (list "NO" old) '("SIZE" "500x500")) nil) new) want)))

(defun v:setup ()
  (make-block "COLUMN" '("NO" "SIZE"))
  (column "COLUMN" '(0 0) "" "KZ1")
  (lock-layer "S-COLS"))

(defun v:after ()
  (foreach w want
    (vcheck "编号" (cadr w) (attribute (car w) "NO"))
    (vcheck "截面不变" "500x500" (attribute (car w) "SIZE"))))
