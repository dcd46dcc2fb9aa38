;; INSERT reads the world centre as a UCS point, so under a moved UCS the shrubs are misplaced and turned.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun world (e) (trans (dxf 10 e) e 0))

(defun turn-ucs ()
  (command "_.UCS" "_Origin" "_non" '(40.0 25.0 0.0))
  (command "_.UCS" "_Z" 30))

(defun make-circle (layer p r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r)))))

(defun make-block (name tags)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if tags 2 0)) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 0.5)))
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 0.2) '(1 . "") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

(defun expect (e p size) (setq want (cons (list e (xyz p) size) want)))

(defun sketch (p size) (expect (make-circle "L-SKETCH" p (/ size 2.0)) p size))

(defun keep (e) (setq kept (cons e kept)))

(defun v:after (/ made)
  (setq made (entities '((0 . "INSERT") (2 . "SHRUB") (8 . "L-SHRUB") (410 . "Model"))))
  (vcheck "one shrub for each circle" (length want) (length made))
  (foreach w want
    (vcheck "the circle is erased" nil (and (entget (car w))))
    (vcheck (strcat "a shrub at " (vl-princ-to-string (cadr w))) T
            (vl-some '(lambda (e) (equal (list (cadr w) (caddr w) (caddr w) (caddr w) 0.0)
                                         (list (world e) (dxf 41 e) (dxf 42 e) (dxf 43 e) (dxf 50 e)) 1e-6))
                     made)))
  (foreach e kept (vcheck "other things stay" T (and (entget e))))
  (if (not (tblsearch "BLOCK" "SHRUB"))
    (vcheck "says that the block is missing" T (wcmatch (v:output) "*SHRUB*"))))

(defun v:setup ()
  (make-block "SHRUB" nil)
  (sketch '(3 4) 1.2)
  (turn-ucs))
