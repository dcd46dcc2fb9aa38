(defun c:walls (/ locked thickness ss i axis side face)
  (vl-load-com)
  (if (and (setq thickness (getdist "\nThickness: ")) (setq ss (ssget "_X" '((0 . "LINE") (8 . "AXIS")))))
    (progn
      (setq locked (unlock-layers))
      (repeat (setq i (sslength ss))
        (setq axis (vlax-ename->vla-object (ssname ss (setq i (1- i)))))
        (foreach side (if (> (vla-get-length axis) 0) '(0.5 -0.5))
          (foreach face (vlax-invoke axis 'Offset (* side thickness))
            (vla-put-layer face "WALL"))))
      (lock-layers locked)))
  (princ))

;; Returns the layers that were locked.
(defun unlock-layers (/ layer found)
  (vl-load-com)
  (vlax-for layer (vla-get-layers (vla-get-activedocument (vlax-get-acad-object)))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers / layer) (foreach layer layers (vla-put-lock layer :vlax-true)))
