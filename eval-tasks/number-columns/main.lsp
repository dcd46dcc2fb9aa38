(defun c:zbh (/ locked prefix n column)
  (setq prefix (getstring "\n前缀: ")
        n (getint "\n起始编号: "))
  (setq locked (unlock-layers))
  (if n
    (foreach column (vl-sort (inserts-named "柱") 'reads-before)
      (set-attribute column "编号" (strcat prefix (itoa n)))
      (setq n (1+ n))))
  (lock-layers locked)
  (princ))

(defun reads-before (a b)
  (setq a (place a) b (place b))
  (if (equal (cadr a) (cadr b) 1e-3) (< (car a) (car b)) (> (cadr a) (cadr b))))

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
