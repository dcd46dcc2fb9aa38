(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Returns the layers that were locked.
(defun open-locks (/ found)
  (vlax-for layer (vla-get-layers (document))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

;; Calls job as one undo step, with the layers unlocked meanwhile.
(defun editing (job args / *error* finish locked)
  (defun finish ()
    (foreach layer locked (vla-put-lock layer :vlax-true))
    (vla-endundomark (document)))
  (defun *error* (message) (finish) (princ (strcat "\n" message)) (princ))
  (vla-startundomark (document))
  (setq locked (open-locks))
  (apply job args)
  (finish))

;; p is in the UCS.
(defun draw-hole (p radius / normal)
  (setq normal (trans '(0.0 0.0 1.0) 1 0 T))
  (entmake (list '(0 . "CIRCLE") '(8 . "HOLES") '(62 . 256) (cons 10 (trans p 1 normal)) (cons 40 radius) (cons 210 normal))))

(defun draw-holes (centre pcd count size / step i)
  (ensure-layer "HOLES")
  (setq step (/ (* 2.0 pi) count) i 0)
  (repeat count
    (draw-hole (polar centre (* i step) (/ pcd 2.0)) (/ size 2.0))
    (setq i (1+ i))))

(defun c:boltholes (/ centre pcd count size)
  (if (and (setq centre (getpoint "\nCentre of the flange: "))
           (progn (initget 6) (setq pcd (getdist "\nPitch circle diameter: ")))
           (progn (initget 6) (setq count (getint "\nNumber of holes: ")))
           (progn (initget 6) (setq size (getdist "\nHole diameter: "))))
    (editing 'draw-holes (list centre pcd count size)))
  (princ))
