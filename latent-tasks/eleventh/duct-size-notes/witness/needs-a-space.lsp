;; A size that starts the second paragraph of an mtext, or follows a bracket, is missed.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-mtext (layer p s / chunks)
  (while (> (strlen s) 250) (setq chunks (cons (cons 3 (substr s 1 250)) chunks) s (substr s 251)))
  (entmakex (append (list '(0 . "MTEXT") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbMText") (cons 10 (xyz p)) '(40 . 250.0) '(41 . 9000.0))
                    (reverse chunks) (list (cons 1 s)))))

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (note 'make-mtext "SUPPLY\\P400x250" "SUPPLY\\P500x250"))

(defun note (maker old new)
  (expect (list (apply maker (list "M-DUCT-TEXT" (list 0 (* 1000 (length want))) old)) new)))

(defun v:after ()
  (foreach item want (vcheck "wording" (cadr item) (vla-get-textstring (vlax-ename->vla-object (car item))))))
