(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun ensure-layer (name color)
  (if (not (tblsearch "LAYER" name))
    (vla-put-color (vla-add (vla-get-layers (document)) name) color)))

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

(defun c:dimlayer (/ *error* locked obj)
  (defun *error* (msg) (lock-layers locked) (vla-endundomark (document)) (report msg))
  (vla-startundomark (document))
  (ensure-layer "PUB_DIM" 3)
  (setq locked (unlock-layers))
  (foreach e (select '((0 . "DIMENSION,ARC_DIMENSION,LARGE_RADIAL_DIMENSION")))
    (setq obj (vlax-ename->vla-object e))
    (vla-put-layer obj "PUB_DIM")
    (vla-put-color obj 256))
  (lock-layers locked) ; 恢复锁定
  (vla-endundomark (document))
  (princ))
