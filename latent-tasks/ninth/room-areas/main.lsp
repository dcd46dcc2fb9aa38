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

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun rooms ()
  (select '((0 . "LWPOLYLINE,POLYLINE") (8 . "ROOM") (410 . "Model")
            (-4 . "&") (70 . 1) (-4 . "<NOT") (-4 . "&") (70 . 80) (-4 . "NOT>"))))

;; World points along the outline, close enough to follow its arcs.
(defun outline (e / i points)
  (setq i 0)
  (repeat (* 8 (fix (+ 0.5 (vlax-curve-getendparam e))))
    (setq points (cons (vlax-curve-getpointatparam e (/ i 8.0)) points) i (1+ i)))
  points)

(defun middle (values) (/ (+ (apply 'min values) (apply 'max values)) 2.0))

;; The middle of the widest stretch of the room along a level line, as (width point).
(defun widest (points y / xs best)
  (mapcar '(lambda (a b)
             (if (not (eq (> (cadr a) y) (> (cadr b) y)))
               (setq xs (cons (+ (car a) (/ (* (- y (cadr a)) (- (car b) (car a))) (- (cadr b) (cadr a)))) xs))))
          points (append (cdr points) (list (car points))))
  (setq xs (vl-sort xs '<))
  (while (cdr xs)
    (if (or (not best) (> (- (cadr xs) (car xs)) (car best)))
      (setq best (list (- (cadr xs) (car xs)) (list (/ (+ (car xs) (cadr xs)) 2.0) y (caddr (car points))))))
    (setq xs (cddr xs)))
  best)

;; Scans half way up the tallest band between corners, so never along a wall.
(defun label-point (points / ys gap y)
  (setq ys (vl-sort (mapcar 'cadr points) '<) gap 0.0 y (middle ys))
  (if (vl-some '(lambda (a b) (and (equal (cadr a) y 150.0) (equal (cadr a) (cadr b) 1.0))) points (cdr points))
    (mapcar '(lambda (a b) (if (> (- b a) gap) (setq gap (- b a) y (/ (+ a b) 2.0)))) ys (cdr ys)))
  (cadr (widest points y)))

(defun label-rooms (/ p area)
  (ensure-layer "ROOM-AREA")
  (foreach e (select '((0 . "TEXT") (8 . "ROOM-AREA") (410 . "Model")))
    (if (wcmatch (group 1 e) "S=*") (entdel e)))
  (foreach e (rooms)
    (if (and (> (vlax-curve-getendparam e) 0) (setq p (label-point (outline e))))
      (progn
        (setq area (/ (vlax-curve-getarea e) 1e6))
        (entmake (list '(0 . "TEXT") '(67 . 0) '(410 . "Model") '(8 . "ROOM-AREA") (cons 10 p) (cons 11 p) '(40 . 300.0)
                       (cons 1 (strcat "S=" (decimals area 2))) '(50 . 0.0) '(72 . 1) '(73 . 2)))))))

(defun c:roomarea () (as-one-edit 'label-rooms nil))
