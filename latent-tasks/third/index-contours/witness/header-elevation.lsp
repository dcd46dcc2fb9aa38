;; A 3D polyline reads as elevation zero, so it is always moved.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun mk-pline (layer flags vertices extra)
  (entmakex (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer))
                    (if (assoc 410 extra) (list '(67 . 1) (assoc 410 extra)))
                    (list '(100 . "AcDbPolyline") (cons 90 (length vertices)) (cons 70 flags))
                    (vl-remove (assoc 410 extra) extra)
                    (apply 'append (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun mk-old (layer flags z points)
  (entmake (list '(0 . "POLYLINE") (cons 8 layer) '(66 . 1) (list 10 0.0 0.0 (if (= 8 (logand flags 8)) 0.0 z)) (cons 70 flags)))
  (foreach p points (entmake (list '(0 . "VERTEX") (cons 8 layer) (cons 10 (xyz (list (car p) (cadr p) z))) (cons 70 (* 4 (logand flags 8))))))
  (entmake (list '(0 . "SEQEND") (cons 8 layer)))
  (entlast))

(defun expect (item) (setq want (cons item want)))

(defun contour (z layer)
  (expect (list (mk-pline "CONTOUR" 0 (list (list 0 z) (list 50 (+ z 3)) (list 90 z)) (list (cons 38 z))) layer)))

(defun v:setup ()
  (setq colour 1)
  (contour 100.0 "CONTOUR-INDEX") (contour 101.0 "CONTOUR") (contour 103.0 "CONTOUR") (contour 105.0 "CONTOUR-INDEX")
  (expect (list (mk-pline "FENCE" 0 '((0 0) (90 0)) '((38 . 100.0))) "FENCE"))
  (expect (list (mk-old "CONTOUR" 8 102.0 '((0 0) (40 9))) "CONTOUR")))

(defun v:after (/ made)
  (foreach w want (vcheck "layer" (cadr w) (dxf 8 (car w))))
  (vcheck "layer colour" colour (cdr (assoc 62 (tblsearch "LAYER" "CONTOUR-INDEX")))))
