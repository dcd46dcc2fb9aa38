(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-text (layer p s) (entmakex (list '(0 . "TEXT") (cons 8 layer) (cons 10 (xyz p)) '(40 . 250.0) (cons 1 s))))

(defun make-mtext (layer p s / chunks)
  (while (> (strlen s) 250) (setq chunks (cons (cons 3 (substr s 1 250)) chunks) s (substr s 251)))
  (entmakex (append (list '(0 . "MTEXT") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbMText") (cons 10 (xyz p)) '(40 . 250.0) '(41 . 9000.0))
                    (reverse chunks) (list (cons 1 s)))))

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (note 'make-text "400x250" "500x250")
  (note 'make-text "SA 400X250 BOD 2700" "SA 500X250 BOD 2700")
  (note 'make-mtext "Supply 400x250 lined" "Supply 500x250 lined")
  (note 'make-text "400x300" "400x300")
  (expect (list (make-text "S-TEXT" '(9000 0) "Beam 400x250") "Beam 400x250")))

(defun note (maker old new)
  (expect (list (apply maker (list "M-DUCT-TEXT" (list 0 (* 1000 (length want))) old)) new)))

(defun v:after ()
  (foreach item want (vcheck "wording" (cadr item) (vla-get-textstring (vlax-ename->vla-object (car item))))))
