;; Only the last piece of an mtext of over 250 characters is read, so a size earlier in it is missed.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun make-mtext (layer p s / chunks)
  (while (> (strlen s) 250) (setq chunks (cons (cons 3 (substr s 1 250)) chunks) s (substr s 251)))
  (entmakex (append (list '(0 . "MTEXT") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbMText") (cons 10 (xyz p)) '(40 . 250.0) '(41 . 9000.0))
                    (reverse chunks) (list (cons 1 s)))))

(defun expect (item) (setq want (append want (list item))))

(defun v:setup ()
  (setq tail " shall be galvanised sheet steel, sealed at all joints and insulated with 25 mm foil-faced mineral wool. Provide access panels at every fire damper and at each change of direction. Coordinate hangers with the structural engineer before any fixing is made to the slab.")
  (note 'make-mtext (strcat "Duct 400x250" tail) (strcat "Duct 500x250" tail)))

(defun note (maker old new)
  (expect (list (apply maker (list "M-DUCT-TEXT" (list 0 (* 1000 (length want))) old)) new)))

(defun v:after ()
  (foreach item want (vcheck "wording" (cadr item) (vla-get-textstring (vlax-ename->vla-object (car item))))))
