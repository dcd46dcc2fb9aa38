(defun c:shifttags (/ locked from step ss i insert attribute n)
  (if (and (setq from (getint "\nFirst number: "))
           (setq step (getint "\nStep: "))
           (setq ss (ssget "_X" '((0 . "INSERT") (66 . 1)))))
    (progn
      (setq locked (unlock-layers))
      (repeat (setq i (sslength ss))
        (setq insert (ssname ss (setq i (1- i))))
        (foreach attribute (if (= "TAG" (block-name insert)) (vlax-invoke (vlax-ename->vla-object insert) 'GetAttributes))
          (setq n (atoi (vla-get-textstring attribute)))
          (if (and (= "NO" (vla-get-tagstring attribute)) (distof (vla-get-textstring attribute) 2) (>= n from))
            (vla-put-textstring attribute (itoa (+ n step))))))
      (lock-layers locked)))
  (princ))

;; A dynamic block that has been changed is stored under an anonymous name.
(defun block-name (insert)
  (vl-load-com)
  (strcase (vla-get-effectivename (vlax-ename->vla-object insert))))

;; Returns the layers that were locked.
(defun unlock-layers (/ layer found)
  (vl-load-com)
  (vlax-for layer (vla-get-layers (vla-get-activedocument (vlax-get-acad-object)))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers / layer) (foreach layer layers (vla-put-lock layer :vlax-true)))
