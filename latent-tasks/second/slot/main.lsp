(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name color)
  (if (not (tblsearch "LAYER" name))
    (vla-put-color (vla-add (vla-get-layers (document)) name) color)))

;; A and B are the centres, in the plane of NORMAL.
(defun draw-slot (a b r normal / side corners)
  (setq side (+ (angle a b) (/ pi 2))
        corners (list (polar a side (- r)) (polar b side (- r)) (polar b side r) (polar a side r)))
  (entmake
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") '(8 . "CUT") '(100 . "AcDbPolyline")
                  '(90 . 4) '(70 . 1) '(43 . 0.0) (cons 38 (caddr a)))
            (apply 'append (mapcar '(lambda (p bulge) (list (list 10 (car p) (cadr p)) (cons 42 bulge))) corners '(0.0 1.0 0.0 1.0)))
            (list (cons 210 normal)))))

(defun c:slot (/ a b width normal)
  (if (and (setq a (getpoint "\n第一个圆心: "))
           (setq b (getpoint a "\n第二个圆心: "))
           (progn (initget 6) (setq width (getdist "\n槽宽: "))))
    (if (equal (list (car a) (cadr a)) (list (car b) (cadr b)) 1e-9)
      (princ "\n两个圆心不能重合。")
      (progn
        (setq normal (trans '(0.0 0.0 1.0) 1 0 T))
        (ensure-layer "CUT" 7)
        (draw-slot (trans a 1 normal) (trans b 1 normal) (/ width 2.0) normal))))
  (princ))
