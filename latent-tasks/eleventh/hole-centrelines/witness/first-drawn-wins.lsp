;; The first circle drawn is taken for the largest, so a counterbore added later has short centre lines.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-circle (layer p r) (entmakex (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r)))))

(defun joins (e a b)
  (or (and (equal (dxf 10 e) (xyz a) 1e-4) (equal (dxf 11 e) (xyz b) 1e-4))
      (and (equal (dxf 10 e) (xyz b) 1e-4) (equal (dxf 11 e) (xyz a) 1e-4))))

(defun crossed (p reach)
  (foreach arm (list (list reach 0 0) (list 0 reach 0))
    (expect (list (mapcar '- (xyz p) arm) (mapcar '+ (xyz p) arm)))))

(defun v:after (/ made)
  (setq made (select '((0 . "LINE") (8 . "CENTER"))))
  (vcheck "中心线数" (length want) (length made))
  (foreach e made (vcheck "颜色随层" 256 (cond ((dxf 62 e)) (256))))
  (foreach w want
    (vcheck (strcat "中心线 " (vl-princ-to-string w)) T (vl-some '(lambda (e) (joins e (car w) (cadr w))) made))))

(defun v:setup ()
  (make-circle "HOLE" '(20 20) 5.5)
  (make-circle "HOLE" '(20 20) 9)
  (crossed '(20 20) 12))
