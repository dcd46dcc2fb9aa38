(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun group (code e) (cdr (assoc code (entget e))))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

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

(defun pad (n width / s)
  (setq s (itoa n))
  (while (< (strlen s) width) (setq s (strcat "0" s)))
  s)

(defun station-name (metres) (strcat "K" (itoa (/ metres 1000)) "+" (pad (rem metres 1000) 3)))

(defun heading (road param)
  (angle '(0.0 0.0 0.0) (vlax-curve-getfirstderiv road param)))

(defun label (p turn s)
  (entmake (list '(0 . "TEXT") '(8 . "STATION") (cons 10 p) '(40 . 2.5) (cons 50 turn) (cons 1 s))))

(defun label-road (/ total run param)
  (ensure-layer "STATION")
  (setq total (vlax-curve-getdistatparam road (vlax-curve-getendparam road))
        run 0)
  (while (<= run (+ total 1e-6))
    (setq param (if (< run (- total 1e-6)) (vlax-curve-getparamatdist road run) (vlax-curve-getendparam road)))
    (label (vlax-curve-getpointatparam road param)
           (rem (+ (heading road param) (/ pi 2)) (* 2 pi))
           (station-name run))
    (setq run (+ run step))))

(defun c:stations (/ road step)
  (setq road (car (entsel "\n选择道路中心线: ")))
  (if (and road (wcmatch (group 0 road) "LWPOLYLINE,POLYLINE,LINE,ARC,SPLINE"))
    (progn
      (initget 6)
      (setq step (cond ((getint "\n桩距 <20>: ")) (20)))
      (with-edit 'label-road))
    (princ "\n没有选中中心线。"))
  (princ))
