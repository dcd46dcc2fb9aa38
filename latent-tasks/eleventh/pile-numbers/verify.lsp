(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun anywhere (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-circle (layer p r extra)
  (entmakex (append (list '(0 . "CIRCLE") (cons 8 layer) (cons 10 (xyz p)) (cons 40 (float r))) extra)))

(defun make-text (layer p s) (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s))))

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (pile '(2000 0) "P4")
  (pile '(0 3010) "P1")
  (pile '(0 0) "P3")
  (pile '(2000 3020) "P2")
  (make-text "S-PILE-NO" '(0 0) "P9")
  (setq keep (list (make-circle "S-COL" '(5000 0) 250 nil) (make-text "S-NOTE" '(0 -2000) "PILE PLAN"))))

(defun pile (p mark) (make-circle "S-PILE" p 300 nil) (expect (list p mark)))

(defun v:after (/ made e)
  (setq made (anywhere '((0 . "TEXT,MTEXT") (8 . "S-PILE-NO"))))
  (vcheck "每根桩一个编号，旧编号已删" (length want) (length made))
  (foreach item want
    (setq e (vl-some '(lambda (x) (if (= (dxf 1 x) (cadr item)) x)) made))
    (vcheck (strcat "有编号 " (cadr item)) T (and e))
    (if e
      (progn
        (vnear "位于圆心" (xyz (car item)) (dxf 11 e) 1e-4)
        (vcheck "字高和对齐" '(250.0 1 2) (list (dxf 40 e) (dxf 72 e) (dxf 73 e))))))
  (foreach e keep (vcheck "别的东西还在" T (and (entget e)))))
