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

(defun square (centre half)
  (entmake
    (append (list '(0 . "LWPOLYLINE") '(100 . "AcDbEntity") '(67 . 0) '(410 . "Model") '(8 . "S-FTG") '(62 . 256)
                  '(100 . "AcDbPolyline") '(90 . 4) '(70 . 1) (cons 38 (caddr centre)))
            (mapcar '(lambda (dx dy) (list 10 (+ (car centre) (* dx half)) (+ (cadr centre) (* dy half))))
                    '(-1 1 1 -1) '(-1 -1 1 1)))))

(defun draw-pads (columns / centre half)
  (ensure-layer "S-FTG")
  (foreach e columns
    (setq centre (trans (group 10 e) e 0)
          half (+ (group 40 e) 300.0))
    (square centre half)))

(defun c:pads (/ columns)
  (if (setq columns (select '((0 . "CIRCLE") (8 . "S-COL") (410 . "Model"))))
    (as-one-edit 'draw-pads (list columns))
    (princ "\nNo round columns found."))
  (princ))
