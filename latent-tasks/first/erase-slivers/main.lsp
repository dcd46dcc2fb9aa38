(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun curve-length (e / result)
  (setq result (vl-catch-all-apply '(lambda () (vlax-curve-getdistatparam e (vlax-curve-getendparam e)))))
  (if (numberp result) result))

(defun locked-p (e) (= 4 (logand 4 (cdr (assoc 70 (tblsearch "LAYER" (dxf 8 e)))))))

(defun mesh-p (e) (and (= (dxf 0 e) "POLYLINE") (/= 0 (logand 80 (dxf 70 e)))))

(defun c:slivers (/ *error* limit erased size)
  (defun *error* (message) (vla-endundomark (document)) (princ (strcat "\n" message)) (princ))
  (vla-startundomark (document))
  (initget 7)
  (setq limit (getdist "\nMinimum length: "))
  (setq erased 0)
  (foreach e (select (list '(0 . "LINE,ARC,LWPOLYLINE,POLYLINE") '(410 . "Model")))
    (if (and (not (locked-p e)) (not (mesh-p e)) (setq size (curve-length e)) (< size (- limit 1e-9)))
      (progn (entdel e) (setq erased (1+ erased)))))
  (princ (strcat "\nErased " (itoa erased)))
  (vla-endundomark (document))
  (princ))
