;; A span of 5999.8 is labelled 5999.
(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun entities (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun same-angle (a b) (and (equal (sin a) (sin b) 1e-6) (equal (cos a) (cos b) 1e-6)))

(defun beam (a b s p degrees)
  (make-line "S-BEAM" a b)
  (setq want (cons (list s (xyz p) (* pi (/ degrees 180.0))) want)))

(defun v:setup ()
  (beam '(0 0) '(5999.8 0) "6000" '(2999.9 100) 0))

(defun v:after (/ made)
  (setq made (entities '((0 . "TEXT") (8 . "S-SPAN"))))
  (vcheck "one label for each beam" (length want) (length made))
  (foreach e made (vcheck "height and justification" '(250.0 1 1) (list (dxf 40 e) (dxf 72 e) (dxf 73 e))))
  (foreach e others (vcheck "other things stay" T (and (entget e))))
  (foreach w want
    (vcheck (strcat "label " (car w)) T
            (vl-some '(lambda (e) (and (= (dxf 1 e) (car w)) (equal (dxf 11 e) (cadr w) 1e-3) (same-angle (dxf 50 e) (caddr w)))) made))))
