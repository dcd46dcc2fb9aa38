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

;; Polygon and polyface meshes are POLYLINEs too.
(defun mesh-p (e) (and (= (group 0 e) "POLYLINE") (/= 0 (logand 80 (group 70 e)))))

(defun vertex-entities (e / found)
  (while (= (group 0 (setq e (entnext e))) "VERTEX") (setq found (cons e found)))
  (reverse found))

(defun values-of (code e)
  (if (= (group 0 e) "LWPOLYLINE")
    (mapcar 'cdr (vl-remove-if-not '(lambda (g) (= (car g) code)) (entget e)))
    (vl-remove nil (mapcar '(lambda (v) (group code v)) (vertex-entities e)))))

(defun closed-p (e) (= 1 (logand 1 (group 70 e))))

(defun straight-p (e) (vl-every '(lambda (b) (equal b 0.0 1e-9)) (values-of 42 e)))

;; Without the vertices that repeat another or lie along a side.
(defun corners (e / points)
  (foreach p (values-of 10 e)
    (if (not (vl-some '(lambda (q) (equal p q 1e-6)) points)) (setq points (cons p points))))
  (if points
    (vl-remove nil
      (mapcar '(lambda (a p b) (if (> (- (+ (distance a p) (distance p b)) (distance a b)) 1e-6) p))
              (cons (last points) points) points (append (cdr points) (list (car points)))))))

(defun square-p (points)
  (and (= (length points) 4)
       (vl-every '(lambda (a b) (equal (distance a b) 400.0 0.5)) points (append (cdr points) (list (car points))))
       (equal (distance (car points) (caddr points)) (distance (cadr points) (cadddr points)) 1.5)))

(defun grown (g centre)
  (if (= (car g) 10)
    (cons 10 (mapcar '(lambda (u c) (+ c (* 1.25 (- u c)))) (cdr g) centre))
    g))

(defun enlarge (e centre)
  (foreach part (if (= (group 0 e) "LWPOLYLINE") (list e) (vertex-entities e))
    (entmod (mapcar '(lambda (g) (grown g centre)) (entget part))))
  (entupd e))

(defun c:bigcols (/ locked points)
  (setq locked (unlock-layers))
  (foreach e (select '((0 . "LWPOLYLINE,POLYLINE") (8 . "S-COLS") (410 . "Model")))
    (if (and (not (mesh-p e)) (closed-p e) (straight-p e) (square-p (setq points (corners e))))
      (enlarge e (mapcar '(lambda (u v) (/ (+ u v) 2.0)) (car points) (caddr points)))))
  (lock-layers locked)
  (princ))
