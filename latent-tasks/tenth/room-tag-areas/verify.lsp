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

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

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
  (make-pline "A-ROOM" 1 nil (box 0 0 4500 3300))
  (make-pline "A-ROOM" 1 nil (box 5000 0 2500 2100))
  (make-pline "A-ROOM" 0 nil (box 0 5000 3000 3000))
  (make-pline "A-FURN" 1 nil (box 1500 1000 1600 800))
  (room-tag '(2000 1500) "14.85")
  (room-tag '(6000 1000) "5.25")
  (room-tag '(1500 6500) "TBC"))

(defun v:after ()
  (foreach w want
    (vcheck "area" (cadr w) (attribute (car w) "AREA"))
    (vcheck "the name stays" "Office" (attribute (car w) "NAME"))))
