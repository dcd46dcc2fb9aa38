(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (and (= (vla-get-lock layer) :vlax-true) (not (wcmatch (vla-get-name layer) "*|*")))
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Runs a job as one undo step, and puts the layer locks back whatever happens.
(defun as-one-edit (job arguments / locked outcome)
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (setq outcome (vl-catch-all-apply job arguments))
  (foreach layer locked (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (if (vl-catch-all-error-p outcome) (princ (strcat "\nError: " (vl-catch-all-error-message outcome))))
  (princ))

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun find-attribute (e tag)
  (car (vl-member-if '(lambda (a) (= (strcase (vla-get-tagstring a)) tag))
                     (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes))))

;; Each pile is (x y attribute).
(defun piles (/ a p found)
  (foreach e (select '((0 . "INSERT") (66 . 1) (410 . "Model")))
    (if (and (= (block-name e) "PILE") (setq a (find-attribute e "NO")))
      (setq p (trans (group 10 e) e 0) found (cons (list (car p) (cadr p) a) found))))
  found)

(defun same-row-p (top y) (<= (- top y) 100.000001))

(defun in-order (left / top row done)
  (setq left (vl-sort left '(lambda (a b) (> (cadr a) (cadr b)))))
  (while left
    (setq top (cadar left) row nil)
    (while (and left (same-row-p top (cadar left)))
      (setq row (cons (car left) row) left (cdr left)))
    (setq done (append done (vl-sort row '(lambda (a b) (< (car a) (car b)))))))
  done)

(defun pile-number (n) (strcat (if (< n 10) "P0" "P") (itoa n)))

(defun number-piles (/ n)
  (setq n 0)
  (foreach pile (in-order (piles))
    (vla-put-textstring (caddr pile) (pile-number (setq n (1+ n)))))
  (princ (strcat "\n已编号 " (itoa n) " 根桩。")))

(defun c:pileno () (as-one-edit 'number-piles nil))
