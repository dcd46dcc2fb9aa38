;; With DIMZIN 8 a total of 15.70 prints as 15.7.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun box (x y w h) (list (list x y) (list (+ x w) y) (list (+ x w) (+ y h)) (list x (+ y h))))

(defun mk-pline (layer flags vertices extra)
  (entmakex (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer))
                    (if (assoc 410 extra) (list '(67 . 1) (assoc 410 extra)))
                    (list '(100 . "AcDbPolyline") (cons 90 (length vertices)) (cons 70 flags))
                    (vl-remove (assoc 410 extra) extra)
                    (apply 'append (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun v:setup ()
  (mk-pline "PLATE" 1 (box 0 0 400 500) nil) (setvar "DIMZIN" 8) (setq total "15.70"))

(defun v:after (/ made)
  (vcheck (strcat "prints " total) T (numberp (vl-string-search (strcat "TOTAL=" total " kg") (v:output)))))
