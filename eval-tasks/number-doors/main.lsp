(defun c:doornum (/ locked door n)
  (setq locked (unlock-layers))
  (setq n 0)
  (foreach door (vl-sort (inserts-named "DOOR") '(lambda (a b) (< (car (place a)) (car (place b)))))
    (setq n (1+ n))
    (set-attribute door "MARK" (strcat (if (< n 10) "D0" "D") (itoa n))))
  (lock-layers locked)
  (princ))

(defun inserts-named (name / ss i found)
  (if (setq ss (ssget "_X" '((0 . "INSERT") (66 . 1) (410 . "Model"))))
    (repeat (setq i (sslength ss))
      (if (= name (block-name (ssname ss (setq i (1- i))))) (setq found (cons (ssname ss i) found)))))
  found)

(defun place (insert) (trans (cdr (assoc 10 (entget insert))) insert 0))

(defun set-attribute (insert tag value / data)
  (while (= "ATTRIB" (cdr (assoc 0 (setq data (entget (setq insert (entnext insert)))))))
    (if (= tag (cdr (assoc 2 data)))
      (entmod (subst (cons 1 value) (assoc 1 data) data)))))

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
