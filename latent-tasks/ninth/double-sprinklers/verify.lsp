(vl-load-com)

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

(defun split-lines (s / i found)
  (while (setq i (vl-string-search "\n" s)) (setq found (cons (substr s 1 i) found) s (substr s (+ i 2))))
  (reverse (cons s found)))

(defun v:setup ()
  (make-block "PENDENT" nil)
  (make-block "UPRIGHT" nil)
  (stays "F-SPRK" "PENDENT" '(0 0))
  (stays "F-SPRK" "PENDENT" '(3000 0))
  (stays "F-SPRK" "UPRIGHT" '(3000 0))
  (stays "F-SPRK" "PENDENT" '(3050 0))
  (goes "PENDENT" '(0 0))
  (goes "PENDENT" '(3003 2))
  (stays "F-DEMO" "PENDENT" '(0 0)))

(defun stays (layer name p) (setq keep (cons (make-insert layer name p nil nil) keep)))

(defun goes (name p) (setq gone (cons (make-insert "F-SPRK" name p nil nil) gone)))

(defun v:after ()
  (foreach e keep (vcheck "kept" T (and (entget e))))
  (foreach e gone (vcheck "erased" nil (entget e)))
  (vcheck "the count" T (and (member (strcat (itoa (length gone)) " erased") (split-lines (v:output))))))
