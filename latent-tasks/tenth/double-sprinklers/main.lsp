(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

;; Returns the layers that were locked.
(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers) (foreach layer layers (vla-put-lock layer :vlax-true)))

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun world-point (e) (trans (group 10 e) e 0))

;; In the order in which they were drawn.
(defun heads (/ found e)
  (vlax-for object (vla-get-modelspace (document))
    (setq e (vlax-vla-object->ename object))
    (if (and (= (group 0 e) "INSERT") (= (block-name e) "SPRINKLER"))
      (setq found (cons e found))))
  (reverse found))

(defun coincide (a b) (<= (distance a b) 1.0))

(defun c:doubles (/ locked seen p count)
  (setq locked (unlock-layers) count 0)
  (foreach e (heads)
    (setq p (world-point e))
    (if (vl-some '(lambda (q) (coincide p q)) seen)
      (progn (entdel e) (setq count (1+ count))))
    (setq seen (cons p seen)))
  (lock-layers locked)
  (princ (strcat "\nErased: " (itoa count)))
  (princ))
