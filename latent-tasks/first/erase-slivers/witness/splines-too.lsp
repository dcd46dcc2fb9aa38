;; The pattern *LINE also takes splines.
(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun model () (vla-get-modelspace (document)))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun make-circle (layer c r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz c)) (cons 40 (float r)))))

(defun make-pline (layer flags vertices)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length vertices)) (cons 70 flags))
            (apply 'append
                   (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun goes (e) (setq doomed (cons e doomed)))

(defun stays (e) (expect e))

(defun v:setup ()
  (goes (make-line "CUT" '(0 0) '(2 0))) (goes (make-pline "CUT" 0 '((10 0) (11 0) (11 1))))
  (goes (entmakex '((0 . "ARC") (8 . "CUT") (10 30.0 0.0 0.0) (40 . 2.0) (50 . 0.0) (51 . 1.0))))
  (stays (make-line "CUT" '(0 20) '(100 20))) (stays (make-pline "CUT" 0 '((0 40) (50 40) (50 90))))
  (stays (make-circle "CUT" '(70 70) 0.5)) (stays (vlax-vla-object->ename (vlax-invoke (model) 'AddSpline '(0.0 200.0 0.0 1.0 201.0 0.0 2.0 200.0 0.0) '(1.0 1.0 0.0) '(1.0 -1.0 0.0)))))

(defun v:after ()
  (foreach e doomed (vcheck "a short piece is erased" nil (entget e)))
  (foreach e want (vcheck "the rest stays" T (and (entget e))))
  (vcheck "the count" T (numberp (vl-string-search (strcat "Erased " (itoa (length doomed))) (v:output)))))
