(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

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

(defun padded (n width / s)
  (setq s (itoa n))
  (while (< (strlen s) width) (setq s (strcat "0" s)))
  s)

(defun station-name (metres)
  (strcat "K" (itoa (/ metres 1000)) "+" (padded (rem metres 1000) 3)))

(defun heading (e param / d)
  (setq d (vlax-curve-getfirstderiv e param))
  (atan (cadr d) (car d)))

(defun draw-station (e param metres / p left)
  (setq p (vlax-curve-getpointatparam e param)
        left (rem (+ (heading e param) (* 2.5 pi)) (* 2 pi)))
  (entmake (list '(0 . "LINE") '(8 . "STATION") (cons 10 (polar p left -2.0)) (cons 11 (polar p left 2.0))))
  (entmake (list '(0 . "TEXT") '(8 . "STATION") (cons 10 (polar p left 2.0)) '(40 . 1.5) (cons 1 (station-name metres)) (cons 50 left))))

(defun draw-stations (e / total metres)
  (ensure-layer "STATION")
  (setq total (vlax-curve-getdistatparam e (vlax-curve-getendparam e))
        metres 0)
  (while (<= metres (+ total 1e-6))
    (draw-station e
                  (cond ((zerop metres) (vlax-curve-getstartparam e))
                        ((> metres (- total 1e-6)) (vlax-curve-getendparam e))
                        ((vlax-curve-getparamatdist e metres)))
                  metres)
    (setq metres (+ metres 20))))

(defun c:chainage (/ e)
  (setq e (car (entsel "\n选择道路中心线: ")))
  (if (and e (wcmatch (group 0 e) "LINE,ARC,LWPOLYLINE,POLYLINE"))
    (editing 'draw-stations (list e))
    (princ "\n没有选中中心线。"))
  (princ))
