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

(defun alphanumeric-p (c) (wcmatch c "[A-Za-z0-9]"))

;; The length of the control code that s starts with, or nil.
(defun code-length (s formatted / end)
  (cond ((wcmatch (substr s 1 3) "%%@") 3)
        ((= (substr s 1 3) "\\U+") 7)
        ((not (and formatted (= (substr s 1 1) "\\"))) nil)
        ((and (wcmatch (substr s 2 1) "[ACcFfHQTWp]") (setq end (vl-string-search ";" s))) (1+ end))
        (2)))

(defun regrade (s formatted / done inside n)
  (setq done "")
  (while (/= s "")
    (cond ((setq n (code-length s formatted))
           (setq done (strcat done (substr s 1 n)) s (substr s (1+ n)) inside nil))
          ((and (not inside) (= (substr s 1 3) "C30") (not (alphanumeric-p (substr s 4 1))))
           (setq done (strcat done "C35") s (substr s 4) inside T))
          (T (setq inside (alphanumeric-p (substr s 1 1)) done (strcat done (substr s 1 1)) s (substr s 2)))))
  done)

(defun update (object formatted / old new)
  (setq old (vla-get-textstring object))
  (if (and (vl-string-search "C30" old) (/= old (setq new (regrade old formatted))))
    (vla-put-textstring object new)))

(defun regrade-all (/ object)
  (foreach e (select '((0 . "TEXT,MTEXT,INSERT")))
    (setq object (vlax-ename->vla-object e))
    (if (= (group 0 e) "INSERT")
      (foreach a (vlax-invoke object 'GetAttributes)
        (update a (= (vla-get-mtextattribute a) :vlax-true)))
      (update object (= (group 0 e) "MTEXT")))))

(defun c:regrade () (as-one-edit 'regrade-all nil))
