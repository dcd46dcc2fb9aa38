(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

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

;; In the order of creation.
(defun shots (/ found)
  (vlax-for object (vla-get-modelspace (document))
    (if (and (= (vla-get-objectname object) "AcDbPoint") (= (strcase (vla-get-layer object)) "TOPO"))
      (setq found (cons (vlax-vla-object->ename object) found))))
  (reverse found))

(defun same-shot-p (p q) (<= (distance p q) 0.005))

(defun weed (/ p kept count)
  (setq count 0)
  (foreach e (shots)
    (setq p (group 10 e))
    (if (vl-some '(lambda (q) (same-shot-p p q)) kept)
      (progn (vla-delete (vlax-ename->vla-object e)) (setq count (1+ count)))
      (setq kept (cons p kept))))
  (princ (strcat "\nErased " (itoa count) "\n")))

(defun c:dupshots ()
  (editing 'weed nil)
  (princ))
