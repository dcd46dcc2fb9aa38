;; Group 1 holds only the tail of a long mtext, so a grade early in the general notes is missed.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-mtext (p s / chunks)
  (while (> (strlen s) 250) (setq chunks (cons (cons 3 (substr s 1 250)) chunks) s (substr s 251)))
  (entmakex (append (list '(0 . "MTEXT") '(100 . "AcDbEntity") '(8 . "NOTES") '(100 . "AcDbMText")
                          (cons 10 (xyz p)) '(40 . 250.0) '(41 . 9000.0))
                    (reverse chunks) (list (cons 1 s)))))

(defun attribute (e tag / found)
  (foreach a (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes)
    (if (= (vla-get-tagstring a) tag) (setq found (vla-get-textstring a))))
  found)

(defun v:setup ()
  (setq tail "")
  (repeat 6 (setq tail (strcat tail " Cure for seven days and protect from frost and rain.")))
  (expect (make-mtext '(0 0) (strcat "Slabs are C30." tail)) (strcat "Slabs are C35." tail)))

(defun expect (e s) (setq want (cons (list e s) want)))

(defun v:after ()
  (foreach w want
    (vcheck (cadr w) (cadr w)
            (if (= (dxf 0 (car w)) "INSERT")
              (attribute (car w) "GRADE")
              (vla-get-textstring (vlax-ename->vla-object (car w)))))))
