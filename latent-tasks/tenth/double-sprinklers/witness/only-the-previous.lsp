;; Each head is compared with the one before only, so a row pasted as a whole stays doubled.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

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

(defun lines-of (s / i found)
  (while (setq i (vl-string-search "\n" s))
    (setq found (cons (substr s 1 i) found) s (substr s (+ i 2))))
  (vl-remove "" (mapcar '(lambda (x) (vl-string-trim " \r" x)) (reverse (cons s found)))))

(defun stays (layer name p) (setq kept (cons (make-insert layer name p nil nil) kept)))

(defun goes (layer name p) (setq gone (cons (make-insert layer name p nil nil) gone)))

(defun v:setup ()
  (make-block "SPRINKLER" nil)
  (stays "F-SPRK" "SPRINKLER" '(0 0))
  (stays "F-SPRK" "SPRINKLER" '(3000 0))
  (goes "F-SPRK" "SPRINKLER" '(0 0))
  (goes "F-SPRK" "SPRINKLER" '(3000 0)))

(defun v:after ()
  (foreach e kept (vcheck "kept" T (and (entget e))))
  (foreach e gone (vcheck "erased" nil (entget e)))
  (vcheck "the count" (list (strcat "Erased: " (itoa (length gone)))) (lines-of (v:output))))
