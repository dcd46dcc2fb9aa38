(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun plan (p) (list (car p) (cadr p)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Adds an entity to model space, with its properties ByLayer.
(defun draw (kind layer data)
  (ensure-layer layer)
  (entmakex (append (list (cons 0 kind) '(67 . 0) '(410 . "Model") (cons 8 layer) '(62 . 256) '(6 . "ByLayer") '(370 . -1)) data)))

(defun pad (n width / s)
  (setq s (itoa n))
  (while (< (strlen s) width) (setq s (strcat "0" s)))
  s)

(defun station-name (d) (strcat "K" (itoa (/ d 1000)) "+" (pad (rem d 1000) 3)))

(defun heading (e param) (angle '(0.0 0.0) (plan (vlax-curve-getfirstderiv e param))))

(defun mark (e d total / param p across left right)
  (setq param (cond ((zerop d) (vlax-curve-getstartparam e))
                    ((>= d (- total 1e-6)) (vlax-curve-getendparam e))
                    ((vlax-curve-getparamatdist e d)))
        p (vlax-curve-getpointatparam e param)
        across (+ (heading e param) (/ pi 2))
        left (polar p across 2.0)
        right (polar p across -2.0))
  (draw "LINE" "STATION" (list (cons 10 left) (cons 11 right)))
  (draw "TEXT" "STATION" (list (cons 10 left) '(40 . 2.0) (cons 1 (station-name d)) (cons 50 across))))

(defun c:stations (/ e step total d)
  (setq e (car (entsel "\n选择道路中线: ")))
  (if (and e (wcmatch (dxf 0 e) "LINE,ARC,LWPOLYLINE,POLYLINE,SPLINE"))
    (progn
      (initget 6)
      (setq step (cond ((getint "\n桩距 <20>: ")) (20))
            total (vlax-curve-getdistatparam e (vlax-curve-getendparam e))
            d 0)
      (while (<= d (+ total 1e-6))
        (mark e d total)
        (setq d (+ d step))))
    (princ "\n未选中中线。"))
  (princ))
