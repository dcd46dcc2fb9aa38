(defun c:roomupper (/ locked ss i attribute)
  (setq locked (unlock-layers))
  (vl-load-com)
  (if (setq ss (ssget "_X" '((0 . "INSERT") (66 . 1))))
    (repeat (setq i (sslength ss))
      (foreach attribute (vlax-invoke (vlax-ename->vla-object (ssname ss (setq i (1- i)))) 'GetAttributes)
        (if (and (= "ROOM" (block-name (ssname ss i))) (= "NAME" (vla-get-tagstring attribute)))
          (vla-put-textstring attribute (strcase (vla-get-textstring attribute)))))))
  (lock-layers locked)
  (princ))

;; Returns the layers that were locked.
(defun unlock-layers (/ layer found)
  (vl-load-com)
  (vlax-for layer (vla-get-layers (vla-get-activedocument (vlax-get-acad-object)))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers / layer) (foreach layer layers (vla-put-lock layer :vlax-true)))

;; A dynamic block that has been changed is stored under an anonymous name.
(defun block-name (insert)
  (vl-load-com)
  (strcase (vla-get-effectivename (vlax-ename->vla-object insert))))
