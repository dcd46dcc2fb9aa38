;; Rows are bands of 50, so two piles a few millimetres apart across a band edge count as two rows.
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

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (pile '(0 2995) "P1")
  (pile '(2000 3005) "P2"))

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
