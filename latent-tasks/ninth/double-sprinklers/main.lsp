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

;; Handles are hexadecimal: the shorter is the older.
(defun older-p (a b)
  (setq a (strcase (group 5 a)) b (strcase (group 5 b)))
  (if (= (strlen a) (strlen b)) (< a b) (< (strlen a) (strlen b))))

(defun same-place-p (p q) (<= (distance p q) 10.0))

(defun erase-doubles (/ kept n name p)
  (setq n 0)
  (foreach e (vl-sort (select '((0 . "INSERT") (8 . "F-SPRK") (410 . "Model"))) 'older-p)
    (setq name (block-name e) p (trans (group 10 e) e 0))
    (if (vl-some '(lambda (k) (and (= (car k) name) (same-place-p (cdr k) p))) kept)
      (progn (entdel e) (setq n (1+ n)))
      (setq kept (cons (cons name p) kept))))
  (princ (strcat "\n" (itoa n) " erased")))

(defun c:sprkdup () (as-one-edit 'erase-doubles nil))
