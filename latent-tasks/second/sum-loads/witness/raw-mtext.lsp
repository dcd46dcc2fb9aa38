;; A number in an MTEXT with a font or colour code is skipped.
(vl-load-com)

(defun make-text (layer s more)
  (setq row (1+ (cond (row) (0))))
  (entmakex (append (list '(0 . "TEXT") (cons 8 layer) (list 10 0.0 (* row 500.0) 0.0) '(40 . 250.0) (cons 1 s)) more)))

(defun make-mtext (layer s)
  (setq row (1+ (cond (row) (0))))
  (entmakex (list '(0 . "MTEXT") '(100 . "AcDbEntity") (cons 8 layer) '(100 . "AcDbMText")
                  (list 10 0.0 (* row 500.0) 0.0) '(40 . 250.0) (cons 1 s))))

(defun v:setup ()
  (make-text "LOAD-KW" "12" nil)
  (make-text "LOAD-KW" "-3.5" nil)
  (make-mtext "LOAD-KW" "7.75")
  (make-text "LOAD-KW" "Spare" nil)
  (make-text "NOTES" "100" nil)
  (make-mtext "LOAD-KW" "{\\fArial|b1|i0|c0|p34;4.5}")
  (setq want "Total = 20.75 kW"))

(defun v:after ()
  (vcheck (strcat "prints " want) T (numberp (vl-string-search want (v:output)))))
