(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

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

(defun current-space ()
  (if (= (getvar "CVPORT") 1) (vla-get-paperspace (document)) (vla-get-modelspace (document))))

;; The centre of cell i of n, between two ordinates.
(defun cell-centre (from to i n) (+ from (* (- to from) (/ (+ i 0.5) n))))

(defun place-light (p / normal light)
  (setq normal (trans '(0.0 0.0 1.0) 1 0 T))
  (setq light (vla-insertblock (current-space) (vlax-3d-point p) "LIGHT" 1.0 1.0 1.0 0.0))
  (if (not (equal normal (vlax-get light 'Normal) 1e-9))
    (progn (vla-put-normal light (vlax-3d-point normal)) (vla-put-insertionpoint light (vlax-3d-point p))))
  (vla-put-rotation light (angle '(0.0 0.0 0.0) (trans (getvar "UCSXDIR") 0 normal T)))
  (vla-put-layer light "E-LITE"))

(defun lay-out (a b columns rows / i j centre)
  (ensure-layer "E-LITE")
  (setq j 0)
  (repeat rows
    (setq i 0)
    (repeat columns
      (setq centre (list (cell-centre (car a) (car b) i columns) (cell-centre (cadr a) (cadr b) j rows) (caddr a)))
      (place-light (trans centre 1 0))
      (setq i (1+ i)))
    (setq j (1+ j))))

(defun ask-count (message) (initget 6) (getint message))

(defun c:lights (/ a b columns rows)
  (cond ((not (tblsearch "BLOCK" "LIGHT")) (princ "\nBlock LIGHT is not in this drawing."))
        ((and (setq a (getpoint "\nFirst corner of the room: "))
              (setq b (getcorner a "\nOpposite corner: "))
              (setq columns (ask-count "\nNumber of columns: "))
              (setq rows (ask-count "\nNumber of rows: ")))
         (as-one-edit 'lay-out (list a b columns rows))))
  (princ))
