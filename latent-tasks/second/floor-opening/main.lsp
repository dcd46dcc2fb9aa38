(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name color)
  (if (not (tblsearch "LAYER" name))
    (vla-put-color (vla-add (vla-get-layers (document)) name) color)))

;; 点均为 UCS 坐标。
(defun diagonal (p q)
  (entmake (list '(0 . "LINE") '(8 . "S-HOLE") '(62 . 256) (cons 10 (trans p 1 0)) (cons 11 (trans q 1 0)))))

(defun outline (corners / normal points)
  (setq normal (trans '(0.0 0.0 1.0) 1 0 T)
        points (mapcar '(lambda (p) (trans p 1 normal)) corners))
  (entmake
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") '(8 . "S-HOLE") '(62 . 256) '(100 . "AcDbPolyline")
                  '(90 . 4) '(70 . 1) (cons 38 (caddar points)))
            (mapcar '(lambda (p) (list 10 (car p) (cadr p))) points)
            (list (cons 210 normal)))))

(defun c:hole (/ a b z corners)
  (if (and (setq a (getpoint "\n第一个角点: ")) (setq b (getcorner a "\n对角点: ")))
    (if (or (equal (car a) (car b) 1e-9) (equal (cadr a) (cadr b) 1e-9))
      (princ "\n洞口的长和宽不能为零。")
      (progn
        (setq z (caddr a)
              corners (list a (list (car b) (cadr a) z) (list (car b) (cadr b) z) (list (car a) (cadr b) z)))
        (vla-startundomark (document))
        (ensure-layer "S-HOLE" 7)
        (outline corners)
        (diagonal (car corners) (caddr corners))
        (diagonal (cadr corners) (cadddr corners))
        (vla-endundomark (document)))))
  (princ))
