;; An existing FIRE-COVER layer loses its own colour.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-layer (name color flags)
  (entmake (list '(0 . "LAYER") '(100 . "AcDbSymbolTableRecord") '(100 . "AcDbLayerTableRecord")
                 (cons 2 name) (cons 70 flags) (cons 62 color) '(6 . "Continuous"))))

(defun layer-value (code name) (cdr (assoc code (tblsearch "LAYER" name))))

(defun make-block (name tags)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if tags 2 0)) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 1.0)))
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") '(10 0.0 0.0 0.0) '(40 . 1.0) '(1 . "") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

;; Values are (tag . text) pairs.
(defun make-insert (name layer p values more)
  (entmake (append (list '(0 . "INSERT") (cons 8 layer) (cons 66 (if values 1 0)) (cons 2 name) (cons 10 (xyz p))) more))
  (foreach v values
    (entmake (list '(0 . "ATTRIB") (cons 8 layer) (cons 10 (xyz p)) '(40 . 1.0) (cons 1 (cdr v)) (cons 2 (car v)) '(70 . 0))))
  (if values (entmake (list '(0 . "SEQEND") (cons 8 layer))))
  (entlast))

(defun has-point (p points) (vl-some '(lambda (q) (equal (xyz p) q 1e-6)) points))

(defun expect (x) (setq want (append want (list x))))

(defun v:setup ()
  (make-layer "FIRE-COVER" (setq colour 30) 0)
  (make-block "HYDRANT" nil)
  (make-insert "HYDRANT" "FIRE" '(10000 5000) nil nil)
  (expect '(10000 5000)))

(defun v:after (/ made)
  (setq made (entities '((0 . "CIRCLE") (8 . "FIRE-COVER"))))
  (vcheck "one circle for each hydrant" (length want) (length made))
  (vcheck "layer colour" (cond (colour) (1)) (layer-value 62 "FIRE-COVER"))
  (foreach e made
    (vnear "radius" 25000.0 (dxf 40 e) 1e-6)
    (vcheck "in model space" "Model" (dxf 410 e)))
  (foreach p want
    (vcheck (strcat "a circle at " (vl-princ-to-string p)) T
            (has-point p (mapcar '(lambda (e) (trans (dxf 10 e) e 0)) made)))))
