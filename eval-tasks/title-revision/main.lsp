(defun c:setrev (/ locked revision date ss i title)
  (setq revision (getstring "\nRevision: ")
        date (getstring T "\nDate: "))
  (setq locked (unlock-layers))
  (if (and (/= revision "") (setq ss (ssget "_X" '((0 . "INSERT") (66 . 1)))))
    (repeat (setq i (sslength ss))
      (setq title (ssname ss (setq i (1- i))))
      (if (= "TITLE" (block-name title))
        (progn
          (set-attribute title "REV" revision)
          (set-attribute title "DATE" date)))))
  (lock-layers locked)
  (princ))

(defun set-attribute (insert tag value / data)
  (while (= "ATTRIB" (cdr (assoc 0 (setq data (entget (setq insert (entnext insert)))))))
    (if (= tag (cdr (assoc 2 data)))
      (entmod (subst (cons 1 value) (assoc 1 data) data)))))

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
