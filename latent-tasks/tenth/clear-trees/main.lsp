(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun members (ss / i found)
  (if ss
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun select (filter) (members (ssget "_X" filter)))

;; Runs job as one undo step with the layers unlocked, and locks them again even if it fails.
(defun with-edit (job / locked outcome)
  (vla-startundomark (document))
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq locked (cons layer locked)))))
  (setq outcome (vl-catch-all-apply job nil))
  (foreach layer locked (vla-put-lock layer :vlax-true))
  (vla-endundomark (document))
  (if (vl-catch-all-error-p outcome) (princ (strcat "\nError: " (vl-catch-all-error-message outcome)))))

(defun plan (p) (list (car p) (cadr p)))

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

;; The outline in plan, with its arcs finely divided.
(defun ring (e / i a b pieces k found)
  (setq i 0)
  (repeat (fix (+ (vlax-curve-getendparam e) 0.5))
    (setq a (vlax-curve-getpointatparam e i)
          b (vlax-curve-getpointatparam e (1+ i))
          pieces (if (equal (vlax-curve-getpointatparam e (+ i 0.5)) (mapcar '(lambda (u v) (/ (+ u v) 2.0)) a b) 1e-6) 1 256)
          k 0)
    (repeat pieces
      (setq found (cons (plan (vlax-curve-getpointatparam e (+ i (/ (float k) pieces)))) found)
            k (1+ k)))
    (setq i (1+ i)))
  found)

(defun within (p corners / a odd)
  (setq a (last corners))
  (foreach b corners
    (if (and (not (eq (> (cadr a) (cadr p)) (> (cadr b) (cadr p))))
             (< (car p) (+ (car a) (/ (* (- (cadr p) (cadr a)) (- (car b) (car a))) (- (cadr b) (cadr a))))))
      (setq odd (not odd)))
    (setq a b))
  odd)

(defun clear-trees (/ edge)
  (setq edge (ring outline))
  (foreach e (select '((0 . "INSERT") (410 . "Model")))
    (if (and (wcmatch (block-name e) "TREE*")
             (within (trans (group 10 e) e 0) edge))
      (entdel e))))

(defun c:cleartrees (/ outline)
  (setq outline (car (entsel "\n选择建筑轮廓: ")))
  (if (and outline (wcmatch (group 0 outline) "LWPOLYLINE,POLYLINE") (vlax-curve-isclosed outline))
    (with-edit 'clear-trees)
    (princ "\n请选择闭合多段线。"))
  (princ))
