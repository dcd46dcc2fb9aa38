(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

;; Returns the layers that were locked.
(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers) (foreach layer layers (vla-put-lock layer :vlax-true)))

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun inserts-of (name)
  (vl-remove-if-not '(lambda (e) (= (block-name e) name)) (select '((0 . "INSERT") (410 . "Model")))))

(defun world-point (e) (trans (group 10 e) e 0))

(defun attributes (e) (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes))

(defun find-attribute (e tag)
  (car (vl-member-if '(lambda (a) (= (strcase (vla-get-tagstring a)) tag)) (attributes e))))

(defun same-row (a b) (<= (abs (- (cadr a) (cadr b))) 100.0001))

(defun comes-first (a b)
  (if (same-row a b) (< (car a) (car b)) (> (cadr a) (cadr b))))

(defun c:colmarks (/ locked columns points n mark)
  (setq locked (unlock-layers))
  (setq columns (inserts-of "COLUMN") points (mapcar 'world-point columns) n 0)
  (if columns
    (foreach i (vl-sort-i points 'comes-first)
      (if (setq mark (find-attribute (nth i columns) "NO"))
        (vla-put-textstring mark (strcat "KZ" (itoa (setq n (1+ n))))))))
  (lock-layers locked)
  (princ))
