;; The total follows LUNITS, so it prints in feet and inches or as a fraction.
(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun obj (e) (vlax-ename->vla-object e))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-layer (name color flags)
  (entmake (list '(0 . "LAYER") '(100 . "AcDbSymbolTableRecord") '(100 . "AcDbLayerTableRecord")
                 (cons 2 name) (cons 70 flags) (cons 62 color) '(6 . "Continuous"))))

(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun space () (vla-get-block (vla-get-activelayout (document))))

(defun make-hatch (layer pattern outline island / h)
  (setq h (vla-addhatch (space) 1 pattern :vlax-false))
  (vlax-invoke h 'AppendOuterLoop (list (obj outline)))
  (if island (vlax-invoke h 'AppendInnerLoop (list (obj island))))
  (if (/= pattern "SOLID") (vla-put-patternscale h 100.0))
  (vla-evaluate h)
  (if (not (tblsearch "LAYER" layer)) (make-layer layer 3 0))
  (vla-put-layer h layer)
  h)

(defun patch (layer pattern x w h) (make-hatch layer pattern (make-pline "L-EDGE" 1 (box x 0 w h)) nil))

(defun v:setup ()
  (patch "L-TURF" "GRASS" 0 4500 2500) (patch "L-TURF" "SOLID" 6000 3000 2000) (patch "L-PAVE" "ANSI31" 12000 2000 2000)
  (setq want "Turf: 17.25 m2") (setvar "LUNITS" 4))

(defun v:after ()
  (vcheck (strcat "prints " want) T (numberp (vl-string-search want (v:output)))))
