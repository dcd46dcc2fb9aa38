(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

;; Returns the layers that were locked.
(defun open-locks (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Calls job as one undo step, with the layers unlocked meanwhile.
(defun editing (job args / *error* finish locked)
  (defun finish ()
    (foreach layer locked (vla-put-lock layer :vlax-true))
    (vla-endundomark (document)))
  (defun *error* (message) (finish) (princ (strcat "\n" message)) (princ))
  (vla-startundomark (document))
  (setq locked (open-locks))
  (apply job args)
  (finish))

(defun padded (n width / s)
  (setq s (itoa n))
  (while (< (strlen s) width) (setq s (strcat "0" s)))
  s)

(defun tree-p (e) (= (strcase (vla-get-effectivename (vlax-ename->vla-object e))) "TREE"))

(defun number-attribute (e)
  (car (vl-member-if '(lambda (a) (= (strcase (vla-get-tagstring a)) "NO"))
                     (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes))))

(defun before-p (a b)
  (if (equal (caar a) (caar b) 1e-6)
    (< (cadar a) (cadar b))
    (< (caar a) (caar b))))

(defun renumber (/ trees n a)
  (setq trees (mapcar '(lambda (e) (list (trans (group 10 e) e 0) e))
                      (vl-remove-if-not 'tree-p (select '((0 . "INSERT") (410 . "Model")))))
        n 0)
  (foreach tree (vl-sort trees 'before-p)
    (if (setq a (number-attribute (cadr tree)))
      (progn
        (setq n (1+ n))
        (vla-put-textstring a (strcat "T" (padded n 2)))))))

(defun c:treeno ()
  (editing 'renumber nil)
  (princ))
