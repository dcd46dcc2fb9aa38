;; Run from a layout, it misses model space.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun mk-pline (layer flags vertices extra)
  (entmakex (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer))
                    (if (assoc 410 extra) (list '(67 . 1) (assoc 410 extra)))
                    (list '(100 . "AcDbPolyline") (cons 90 (length vertices)) (cons 70 flags))
                    (vl-remove (assoc 410 extra) extra)
                    (apply 'append (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun mk-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun expect (item) (setq want (cons item want)))

(defun shape (e) (list (vlax-curve-getdistatparam e (vlax-curve-getendparam e)) (vlax-curve-getstartpoint e) (dxf 70 e) (dxf 8 e)))

(defun bar (e) (expect (list e (shape e))) e)

(defun v:setup ()
  (bar (mk-pline "BUSBAR" 0 '((0 0) (3000 0) (3000 2000)) nil))
  (bar (mk-pline "BUSBAR" 0 '((0 500) (2000 500)) '((43 . 20.0))))
  (mk-line "BUSBAR" '(0 900) '(900 900))
  (setq other (mk-pline "TRAY" 0 '((0 -500) (2000 -500)) '((43 . 10.0))))
  (setvar "CTAB" "Layout1"))

(defun v:after (/ made)
  (foreach w want
    (vnear "width" 50.0 (dxf (if (= (dxf 0 (car w)) "POLYLINE") 40 43) (car w)) 1e-9)
    (vcheck "shape kept" T (equal (cadr w) (shape (car w)) 1e-6)))
  (vnear "other width kept" 10.0 (dxf 43 other) 1e-9)
  (if held (vcheck "still locked" 4 (logand 4 (cdr (assoc 70 (tblsearch "LAYER" held)))))))
