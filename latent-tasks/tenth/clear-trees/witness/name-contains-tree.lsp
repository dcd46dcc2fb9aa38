;; A STREETLIGHT block has TREE in its name and is erased too.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

;; A vertex is (x y) or (x y bulge).
(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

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

(defun plant (name p stays) (expect (list (make-insert "PLANTING" name p nil) stays (strcat name " at " (vl-princ-to-string p)))))

(defun v:setup ()
  (make-block "TREE-A" 1.5 nil)
  (make-block "STREETLIGHT" 0.5 nil)
  (make-pline "BUILDING" 1 (box 0 0 40 30))
  (plant "TREE-A" '(10 10) nil)
  (plant "STREETLIGHT" '(30 10) T))

(defun v:after ()
  (foreach item want (vcheck (strcat (caddr item) " is there") (cadr item) (and (entget (car item))))))
