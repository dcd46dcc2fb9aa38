;; Notes of existing ductwork on M-DUCT-TEXT-EXST are changed too.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-text (layer p s) (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s))))

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (note 'make-text "400x250" "500x250")
  (expect (list (make-text "M-DUCT-TEXT-EXST" '(9000 0) "400x250") "400x250")))

(defun note (maker old new)
  (expect (list (apply maker (list "M-DUCT-TEXT" (list 0 (* 1000 (length want))) old)) new)))

(defun v:after ()
  (foreach item want (vcheck "wording" (cadr item) (vla-get-textstring (vlax-ename->vla-object (car item))))))
