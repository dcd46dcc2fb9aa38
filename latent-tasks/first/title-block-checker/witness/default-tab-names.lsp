;; Only tabs still called Layout-something are visited; renamed sheets are missed.
(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun obj (e) (vlax-ename->vla-object e))

(defun expect (item) (setq want (append want (list item))))

(defun make-layer (name color flags)
  (entmake (list '(0 . "LAYER") '(100 . "AcDbSymbolTableRecord") '(100 . "AcDbLayerTableRecord")
                 (cons 2 name) (cons 70 flags) (cons 62 color) '(6 . "Continuous"))))

(defun on-sheet (name) (setvar "CTAB" name))

(defun space () (vla-get-block (vla-get-activelayout (document))))

(defun make-block (name tags / y)
  (entmake (list '(0 . "BLOCK") (cons 2 name) (cons 70 (if tags 2 0)) '(10 0.0 0.0 0.0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (10 0.0 0.0 0.0) (40 . 0.5)))
  (setq y 0.0)
  (foreach tag tags
    (entmake (list '(0 . "ATTDEF") '(8 . "0") (list 10 0.0 (setq y (- y 5.0)) 0.0) '(40 . 2.5) '(1 . "-") (cons 3 tag) (cons 2 tag) '(70 . 0))))
  (entmake '((0 . "ENDBLK"))))

(defun values-of (ref) (mapcar 'vla-get-textstring (vlax-invoke ref 'GetAttributes)))

(defun place (tab name result / ref)
  (on-sheet tab)
  (setq ref (vla-insertblock (space) (vlax-3d-point 100 100 0) name 1.0 1.0 1.0 0.0))
  (vla-put-layer ref "BORDER")
  (expect (list (vla-get-handle ref) result)))

(defun blocks (tags) (make-layer "BORDER" 7 0) (make-block "A1-TITLE" tags) (make-block "STAMP" '("CHECKED")))

(defun v:setup ()
  (blocks '("DRAWN" "CHECKED" "SHEET"))
  (place "Layout1" "A1-TITLE" '("-" "JMK" "-")) (place "Layout2" "A1-TITLE" '("-" "JMK" "-"))
  (place "Layout2" "STAMP" '("-")) (place "Model" "A1-TITLE" '("-" "-" "-")) (vla-add (vla-get-layouts (document)) "A-101") (place "A-101" "A1-TITLE" '("-" "JMK" "-")) (on-sheet "Model"))

(defun v:after ()
  (foreach row want (vcheck (strcat "attributes of " (car row)) (cadr row) (values-of (obj (handent (car row)))))))
