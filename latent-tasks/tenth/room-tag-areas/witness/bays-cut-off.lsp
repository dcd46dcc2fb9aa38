;; Curved walls are taken as chords, so a tag in a bay or a round room is not updated.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A vertex is (x y) or (x y bulge). extra holds further groups.
(defun make-pline (layer flags extra vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            extra
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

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

(defun room-tag (p new)
  (if (not (tblsearch "BLOCK" "ROOMTAG")) (make-block "ROOMTAG" '("NAME" "AREA")))
  (setq want (cons (list (make-insert "A-TAGS" "ROOMTAG" p '(("NAME" "Office") ("AREA" "TBC")) nil) new) want)))

(defun v:setup ()
  (make-pline "A-ROOM" 1 nil '((0 0) (4000 0 1) (4000 4000) (0 4000)))
  (room-tag '(4500 2100) "22.28"))

(defun v:after ()
  (foreach w want
    (vcheck "area" (cadr w) (attribute (car w) "AREA"))
    (vcheck "the name stays" "Office" (attribute (car w) "NAME"))))
