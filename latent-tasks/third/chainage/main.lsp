(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun doc () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (doc)) name)))

(defun station-name (d / m)
  (setq m (itoa (rem d 1000)))
  (while (< (strlen m) 3) (setq m (strcat "0" m)))
  (strcat "K" (itoa (/ d 1000)) "+" m))

(defun c:chainage (/ e len d p)
  (setq e (car (entsel "\n选择道路中线: ")))
  (if (and e (wcmatch (dxf 0 e) "LINE,ARC,LWPOLYLINE,POLYLINE"))
    (progn
      (vla-startundomark (doc))
      (ensure-layer "STATION")
      (setq len (vlax-curve-getdistatparam e (vlax-curve-getendparam e)) d 0)
      (while (<= d (+ len 1e-6))
        (setq p (cond ((vlax-curve-getpointatdist e d)) ((vlax-curve-getendpoint e))))
        (entmake (list '(0 . "TEXT") '(8 . "STATION") (cons 10 p) '(40 . 2.5) '(50 . 0.0) (cons 7 (getvar "TEXTSTYLE")) (cons 1 (station-name d))))
        (setq d (+ d 20)))
      (vla-endundomark (doc)))
    (princ "\n未选中中线。"))
  (princ))
