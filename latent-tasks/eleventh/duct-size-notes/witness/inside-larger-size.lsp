;; 1400x250 becomes 1500x250.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-text (layer p s) (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s))))

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (note 'make-text "400x250" "500x250")
  (note 'make-text "SA 1400x250" "SA 1400x250"))

(defun note (maker old new)
  (expect (list (apply maker (list "M-DUCT-TEXT" (list 0 (* 1000 (length want))) old)) new)))

(defun v:after ()
  (foreach item want (vcheck "wording" (cadr item) (vla-get-textstring (vlax-ename->vla-object (car item))))))
