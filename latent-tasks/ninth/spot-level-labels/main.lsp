(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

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

(defun decimals (x places / dimzin s)
  (if (< (abs x) (* 0.5 (expt 0.1 places))) (setq x 0.0))
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun write-label (p s)
  (entmake (list '(0 . "TEXT") '(67 . 0) '(410 . "Model") '(8 . "SPOT-TEXT") (cons 10 p) '(40 . 0.5) (cons 1 s) '(50 . 0.0))))

(defun relabel (/ p)
  (ensure-layer "SPOT-TEXT")
  (foreach e (select '((0 . "TEXT") (8 . "SPOT-TEXT") (410 . "Model")))
    (vla-delete (vlax-ename->vla-object e)))
  (foreach e (select '((0 . "POINT") (8 . "SPOT") (410 . "Model")))
    (setq p (group 10 e))
    (write-label (mapcar '+ p '(0.3 0.3 0.0)) (decimals (caddr p) 2))))

(defun c:spotlabels ()
  (editing 'relabel nil)
  (princ))
