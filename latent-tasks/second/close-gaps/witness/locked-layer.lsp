;; It stops with an error when PARCEL is locked.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun lock (name) (vla-put-lock (vlax-ename->vla-object (tblobjname "LAYER" name)) :vlax-true))

(defun make-pline (layer flags points)
  (entmakex
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbPolyline")
                  (cons 90 (length points)) (cons 70 flags))
            (mapcar '(lambda (p) (list 10 (float (car p)) (float (cadr p)))) points))))

(defun expect (x) (setq want (append want (list x))))

(defun v:setup ()
  (expect (list (make-pline "PARCEL" 0 '((0 0) (100 0) (100 80) (0 80) (0 2))) 1 5))
  (expect (list (make-pline "PARCEL" 0 '((200 0) (300 0) (300 80) (200 80) (200 30))) 0 5))
  (expect (list (make-pline "PARCEL" 1 '((0 200) (100 200) (100 280) (0 280))) 1 4))
  (expect (list (make-pline "FENCE" 0 '((200 200) (300 200) (300 280) (200 280) (200 201))) 0 5))
  (lock "PARCEL"))

(defun v:after ()
  (foreach w want
    (vcheck "flags" (cadr w) (dxf 70 (car w)))
    (vcheck "vertices" (caddr w) (dxf 90 (car w)))))
