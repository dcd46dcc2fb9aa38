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

(defun mesh-p (e) (and (= (dxf 0 e) "POLYLINE") (/= 0 (logand 80 (dxf 70 e)))))

(defun closed-p (e)
  (or (vlax-curve-isclosed e) (equal (vlax-curve-getstartpoint e) (vlax-curve-getendpoint e) 1e-4)))

;; The world vertices, without repeats.
(defun vertices (e / i p found)
  (setq i 0)
  (repeat (fix (+ 0.5 (vlax-curve-getendparam e)))
    (setq p (vlax-curve-getpointatparam e i) i (1+ i))
    (if (not (vl-some '(lambda (q) (equal p q 1e-4)) found)) (setq found (cons p found))))
  (reverse found))

;; The vertices where the outline turns.
(defun corners (e / all)
  (if (cddr (setq all (vertices e)))
    (vl-remove nil
      (mapcar '(lambda (a b c) (if (> (- (+ (distance a b) (distance b c)) (distance a c)) 1e-6) b))
              (cons (last all) all) all (append (cdr all) (list (car all)))))))

(defun diagonal (p q)
  (entmake (list '(0 . "LINE") '(67 . 0) '(410 . "Model") '(8 . "A-VOID-X") (cons 10 p) (cons 11 q))))

(defun cross-voids (/ points)
  (ensure-layer "A-VOID-X")
  (foreach e (in-model '((0 . "LWPOLYLINE,POLYLINE") (8 . "A-VOID")))
    (if (and (not (mesh-p e)) (closed-p e) (setq points (corners e)) (= (length points) 4))
      (progn
        (diagonal (car points) (caddr points))
        (diagonal (cadr points) (cadddr points))))))

(defun c:voidcross () (as-one-step 'cross-voids nil))
