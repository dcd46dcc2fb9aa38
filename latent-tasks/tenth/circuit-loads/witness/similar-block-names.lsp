;; LIGHT-SWITCH blocks on the circuit are counted as fittings.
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

(defun lamp (name x circuit watts)
  (make-insert "E-LITE" name (list x 0) (list (list "CIRCUIT" circuit) (list "WATT" watts)) nil))

(defun v:setup ()
  (make-block "LIGHT" '("CIRCUIT" "WATT"))
  (make-block "LIGHT-SWITCH" '("CIRCUIT" "WATT"))
  (lamp "LIGHT" 0 "WL1" "36")
  (lamp "LIGHT-SWITCH" 2000 "WL1" "")
  (setq want '("WL1,1,36.0")))

(defun v:after (/ file line rows)
  (vcheck "文件存在" T (and (setq file (open "loads.txt" "r"))))
  (if file
    (progn
      (while (setq line (read-line file)) (setq rows (cons line rows)))
      (close file)))
  (vcheck "各行" want (reverse rows)))
