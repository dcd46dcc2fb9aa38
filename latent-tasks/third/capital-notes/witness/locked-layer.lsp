;; The routine stops when SPEC is locked.
(vl-load-com)

(defun obj (e) (vlax-ename->vla-object e))

(defun doc () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (doc)) name)))

(defun lock (name) (vla-put-lock (vla-item (vla-get-layers (doc)) name) :vlax-true))

(defun mk-text (layer s extra) (entmakex (append (list '(0 . "TEXT") (cons 8 layer) '(10 0.0 -50.0 0.0) '(40 . 2.5) (cons 1 s)) extra)))

(defun mk-mtext (layer s / e)
  (setq e (vla-addmtext (vla-get-modelspace (doc)) (vlax-3d-point '(0.0 100.0 0.0)) 120.0 s))
  (ensure-layer layer)
  (vla-put-layer e layer)
  (vlax-vla-object->ename e))

(defun expect (item) (setq want (cons item want)))

(defun v:setup ()
  (expect (list (mk-text "SPEC" "fall to drain" nil) "FALL TO DRAIN"))
  (expect (list (mk-mtext "SPEC" "Seal joints\\Pand prime") "SEAL JOINTS\\PAND PRIME"))
  (expect (list (mk-text "TITLE" "Roof plan" nil) "Roof plan"))
  (lock "SPEC"))

(defun v:after (/ made)
  (foreach w want (vcheck "text" (cadr w) (vla-get-textstring (obj (car w))))))
