(defun block-counts (/ ss i insert name count entry counts)
  (if (setq ss (ssget "_X" '((0 . "INSERT") (410 . "Model"))))
    (repeat (setq i (sslength ss))
      (setq insert (ssname ss (setq i (1- i)))
            name (block-name insert)
            count (* (max 1 (cdr (assoc 70 (entget insert)))) (max 1 (cdr (assoc 71 (entget insert)))))
            entry (assoc name counts)
            counts (if entry (subst (cons name (+ count (cdr entry))) entry counts) (cons (cons name count) counts)))))
  (vl-sort counts '(lambda (a b) (< (car a) (car b)))))

;; A dynamic block that has been changed is stored under an anonymous name.
(defun block-name (insert)
  (vl-load-com)
  (vla-get-effectivename (vlax-ename->vla-object insert)))
