(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun dxf (code e) (cdr (assoc code (entget e))))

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

(defun report (msg)
  (if (not (wcmatch (strcase msg) "*BREAK*,*CANCEL*,*EXIT*")) (princ (strcat "\nError: " msg)))
  (princ))

(defun nearly-closed-p (e)
  (and (zerop (logand 1 (dxf 70 e)))
       (>= (dxf 90 e) 4)
       (<= (distance (vlax-curve-getstartpoint e) (vlax-curve-getendpoint e)) (+ 5.0 1e-8))))

(defun c:closegaps (/ *error* locked n)
  (defun *error* (msg) (lock-layers locked) (vla-endundomark (document)) (report msg))
  (vla-startundomark (document))
  (setq locked (unlock-layers) n 0)
  (foreach e (select '((0 . "LWPOLYLINE") (8 . "PARCEL") (410 . "Model")))
    (if (nearly-closed-p e)
      (progn
        (vla-put-closed (vlax-ename->vla-object e) :vlax-true)
        (setq n (1+ n)))))
  (lock-layers locked)
  (vla-endundomark (document))
  (princ (strcat "\n" (itoa n) " closed."))
  (princ))
