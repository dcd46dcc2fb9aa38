(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun obj (e) (vlax-ename->vla-object e))

(defun doc () (vla-get-activedocument (vlax-get-acad-object)))

(defun ss-list (ss / i found)
  (if ss (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun entities (filter) (ss-list (ssget "_X" filter)))

(defun begin-edit (/ found)
  (vla-startundomark (doc))
  (vlax-for layer (vla-get-layers (doc))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun end-edit (layers)
  (foreach layer layers (vla-put-lock layer :vlax-true))
  (vla-endundomark (doc)))

;; Capitals, but format codes and their arguments stay as they are.
(defun mtext-capitals (s / out c n)
  (setq out "")
  (while (/= s "")
    (setq c (substr s 2 1)
          n (cond ((/= (substr s 1 1) "\\") nil)
                  ((and (/= c "") (vl-string-search c "fFHWQTACcp") (vl-string-search ";" s)) (1+ (vl-string-search ";" s)))
                  (2))
          out (strcat out (if n (substr s 1 n) (strcase (substr s 1 1))))
          s (substr s (1+ (cond (n) (1))))))
  out)

(defun c:capitals (/ *error* locked o old new)
  (defun *error* (msg) (end-edit locked) (princ msg) (princ))
  (setq locked (begin-edit))
  (foreach e (entities '((0 . "TEXT,MTEXT") (8 . "SPEC")))
    (setq o (obj e)
          old (vla-get-textstring o)
          new (if (= (dxf 0 e) "MTEXT") (mtext-capitals old) (strcase old)))
    (if (/= new old) (vla-put-textstring o new)))
  (end-edit locked)
  (princ))
