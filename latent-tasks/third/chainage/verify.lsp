(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun ss-list (ss / i found)
  (if ss (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun entities (filter) (ss-list (ssget "_X" filter)))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun mk-pline (layer flags vertices extra)
  (entmakex (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer))
                    (if (assoc 410 extra) (list '(67 . 1) (assoc 410 extra)))
                    (list '(100 . "AcDbPolyline") (cons 90 (length vertices)) (cons 70 flags))
                    (vl-remove (assoc 410 extra) extra)
                    (apply 'append (mapcar '(lambda (v) (list (list 10 (float (car v)) (float (cadr v))) (cons 42 (caddr (xyz v))))) vertices)))))

(defun mk-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun expect (item) (setq want (cons item want)))

(defun stations (names / x) (setq x -20) (foreach s names (expect (list s (list (setq x (+ x 20)) 0)))))

(defun v:setup ()
  (mk-pline "ROAD" 0 '((0 0) (30 0) (30 25)) nil)
  (mk-line "KERB" '(0 -300) '(50 -300))
  (stations '("K0+000" "K0+020"))
  (expect '("K0+040" (30 10))))

(defun v:after (/ made)
  (setq made (entities '((0 . "TEXT") (8 . "STATION"))))
  (vcheck "number of labels" (length want) (length made))
  (foreach w want
    (vcheck (car w) T (vl-some '(lambda (e) (equal (list (dxf 1 e) (dxf 10 e) (dxf 40 e) (dxf 50 e)) (list (car w) (xyz (cadr w)) 2.5 0.0) 1e-6)) made))))
