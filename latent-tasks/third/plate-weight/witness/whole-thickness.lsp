;; A thickness of 2.5 is refused.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun mk-pline (layer flags vertices extra)
  (entmakex (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer))
                    (if (assoc 410 extra) (list '(67 . 1) (assoc 410 extra)))
                    (list '(100 . "AcDbPolyline") (cons 90 (length vertices)) (cons 70 flags))
                    (vl-remove (assoc 410 extra) extra)
                    (apply 'append (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun mk-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun mk-circle (layer p r extra) (entmakex (append (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r))) extra)))

(defun v:setup ()
  (mk-pline "PLATE" 1 (box 0 0 1000 500) nil)
  (mk-circle "PLATE" '(2000 0) 100 nil)
  (mk-pline "FRAME" 1 (box 0 2000 800 800) nil)
  (mk-line "PLATE" '(0 -100) '(500 -100))
  (setq total "41.72")
  (setq total "10.43"))

(defun v:after (/ made)
  (vcheck (strcat "prints " total) T (numberp (vl-string-search (strcat "TOTAL=" total " kg") (v:output)))))
