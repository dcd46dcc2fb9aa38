(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun in-model (filter / ss i found)
  (if (setq ss (ssget "_X" (cons '(410 . "Model") filter)))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Returns the layers that were locked.
(defun unlock-layers (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Runs the job as one undo step, and puts the layer locks back whatever happens.
(defun as-one-step (job arguments / *error* locked)
  (defun *error* (message)
    (foreach layer locked (vla-put-lock layer :vlax-true))
    (vla-endundomark (document))
    (if message (princ (strcat "\n" message)))
    (princ))
  (vla-startundomark (document))
  (setq locked (unlock-layers))
  (apply job arguments)
  (*error* nil))

(defun centre (e) (trans (dxf 10 e) e 0))

(defun same-row (a b) (<= (abs (- (cadr a) (cadr b))) 50.000001))

(defun sorted (points test) (mapcar '(lambda (i) (nth i points)) (vl-sort-i points test)))

(defun reading-order (points / row found)
  (if points (setq points (sorted points '(lambda (a b) (> (cadr a) (cadr b))))))
  (while points
    (setq row (list (car points)) points (cdr points))
    (while (and points (same-row (car row) (car points)))
      (setq row (cons (car points) row) points (cdr points)))
    (setq found (append found (sorted row '(lambda (a b) (< (car a) (car b)))))))
  found)

(defun number-piles (/ n)
  (ensure-layer "S-PILE-NO")
  (foreach e (in-model '((0 . "TEXT,MTEXT") (8 . "S-PILE-NO"))) (entdel e))
  (setq n 0)
  (foreach p (reading-order (mapcar 'centre (in-model '((0 . "CIRCLE") (8 . "S-PILE")))))
    (entmake (list '(0 . "TEXT") '(67 . 0) '(410 . "Model") '(8 . "S-PILE-NO") (cons 10 p) (cons 11 p) '(40 . 250.0)
                   (cons 1 (strcat "P" (itoa (setq n (1+ n))))) '(50 . 0.0) '(72 . 1) '(73 . 2))))
  (princ (strcat "\n已编号 " (itoa n) " 根桩。")))

(defun c:pileno () (as-one-step 'number-piles nil))
