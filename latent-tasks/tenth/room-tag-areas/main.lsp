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

;; Polygon and polyface meshes are POLYLINEs too.
(defun mesh-p (e) (and (= (group 0 e) "POLYLINE") (/= 0 (logand 80 (group 70 e)))))

(defun decimals (x places / dimzin s)
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun rooms ()
  (vl-remove-if 'mesh-p
    (select '((0 . "LWPOLYLINE,POLYLINE") (8 . "A-ROOM") (410 . "Model") (-4 . "&") (70 . 1)))))

;; World points round the room, close together on curved walls.
(defun ring (e / i a b points j)
  (setq i 0)
  (repeat (fix (+ 0.5 (vlax-curve-getendparam e)))
    (setq a (vlax-curve-getpointatparam e i) b (vlax-curve-getpointatparam e (1+ i)) points (cons a points) j 0)
    (if (not (equal (distance a b) (* 2 (distance a (vlax-curve-getpointatparam e (+ i 0.5)))) 1e-6))
      (repeat 127 (setq points (cons (vlax-curve-getpointatparam e (+ i (/ (setq j (1+ j)) 128.0))) points))))
    (setq i (1+ i)))
  points)

(defun encloses (points p / a inside)
  (setq a (last points))
  (foreach b points
    (if (and (not (eq (> (cadr a) (cadr p)) (> (cadr b) (cadr p))))
             (< (car p) (+ (car a) (/ (* (- (cadr p) (cadr a)) (- (car b) (car a))) (- (cadr b) (cadr a))))))
      (setq inside (not inside)))
    (setq a b))
  inside)

(defun area-at (p shapes / best)
  (foreach shape shapes
    (if (and (encloses (cdr shape) p) (or (not best) (< (car shape) best)))
      (setq best (car shape))))
  best)

(defun c:tagareas (/ locked shapes area field)
  (setq shapes (mapcar '(lambda (e) (cons (vlax-curve-getarea e) (ring e))) (rooms)))
  (setq locked (unlock-layers))
  (foreach e (inserts-of "ROOMTAG")
    (if (and (setq area (area-at (world-point e) shapes)) (setq field (find-attribute e "AREA")))
      (vla-put-textstring field (decimals (/ area 1e6) 2))))
  (lock-layers locked)
  (princ))
