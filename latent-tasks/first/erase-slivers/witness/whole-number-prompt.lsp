;; The prompt takes only whole numbers, so 0.5 cannot be given.
(vl-load-com)

(defun xyz (p) (mapcar 'float (list (car p) (cadr p) (cond ((caddr p)) (0)))))

(defun expect (item) (setq want (append want (list item))))

(defun make-line (layer a b) (entmakex (list '(0 . "LINE") (cons 8 layer) (cons 10 (xyz a)) (cons 11 (xyz b)))))

(defun goes (e) (setq doomed (cons e doomed)))

(defun stays (e) (expect e))

(defun v:setup ()
  (goes (make-line "CUT" '(0 0) '(0.2 0))) (stays (make-line "CUT" '(0 5) '(0.8 5))))

(defun v:after ()
  (foreach e doomed (vcheck "a short piece is erased" nil (entget e)))
  (foreach e want (vcheck "the rest stays" T (and (entget e))))
  (vcheck "the count" T (numberp (vl-string-search (strcat "Erased " (itoa (length doomed))) (v:output)))))
