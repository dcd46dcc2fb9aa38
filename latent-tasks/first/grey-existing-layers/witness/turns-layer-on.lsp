;; A positive colour is written to group 62, which switches an off layer on.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-layer (name color flags)
  (entmake (list '(0 . "LAYER") '(100 . "AcDbSymbolTableRecord") '(100 . "AcDbLayerTableRecord")
                 (cons 2 name) (cons 70 flags) (cons 62 color) '(6 . "Continuous"))))

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun given (name color flags new-color new-flags)
  (make-layer name color flags)
  (make-line name (list 0 (* 500 (length want))) (list 3000 (* 500 (length want))))
  (expect (list name new-color new-flags)))

(defun v:setup ()
  (given "EX-WALL" 1 0 8 4) (given "EX-DOOR" 3 0 8 4) (given "A-WALL" 2 0 2 0) (given "EX-GRID" -5 0 -8 4))

(defun v:after ()
  (foreach row want
    (vcheck (strcat "colour and state of " (car row)) (cdr row)
            (list (dxf 62 (tblobjname "LAYER" (car row))) (logand 5 (dxf 70 (tblobjname "LAYER" (car row))))))))
