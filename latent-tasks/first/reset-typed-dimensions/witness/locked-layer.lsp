;; A dimension on a locked layer stops the routine.
(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun obj (e) (vlax-ename->vla-object e))

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-layer (name color flags)
  (entmake (list '(0 . "LAYER") '(100 . "AcDbSymbolTableRecord") '(100 . "AcDbLayerTableRecord")
                 (cons 2 name) (cons 70 flags) (cons 62 color) '(6 . "Continuous"))))

(defun layer-named (name) (vla-item (vla-get-layers (document)) name))

(defun lock (name) (vla-put-lock (layer-named name) :vlax-true))

(defun make-text (layer p s) (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s))))

(defun space () (vla-get-block (vla-get-activelayout (document))))

(defun note (d typed reset)
  (if (not (tblsearch "LAYER" "DIMS")) (make-layer "DIMS" 2 0))
  (vla-put-layer d "DIMS")
  (vla-put-textoverride d typed)
  (expect (list (vla-get-handle d) (if reset '("" 1) (list typed 256)))))

(defun dim (y typed reset)
  (note (vla-adddimaligned (space) (vlax-3d-point 0 y 0) (vlax-3d-point 100 y 0) (vlax-3d-point 50 (+ y 10) 0)) typed reset))

(defun v:setup ()
  (dim 0 "" nil) (dim 30 "120" T) (dim 60 "<> TYP" nil) (dim 90 "95.5" T) (make-text "DIMS" '(0 500) "120") (lock "DIMS"))

(defun v:after ()
  (foreach row want
    (vcheck (strcat "text and colour of " (car row)) (cadr row)
            (list (dxf 1 (handent (car row))) (vla-get-color (obj (handent (car row))))))))
