(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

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

;; The value of a plain decimal number, or nil for any other text.
(defun number-in (s)
  (setq s (vl-string-trim " \t\r" s))
  (if (and (wcmatch s "*#*") (= "" (vl-string-trim "+-.0123456789" s)) (not (wcmatch s "*@*,*/*,* *,?*-*")))
    (distof s 2)))

(defun split (line / at found)
  (while (setq at (vl-string-search "," line))
    (setq found (cons (substr line 1 at) found) line (substr line (+ at 2))))
  (mapcar '(lambda (s) (vl-string-trim " \t\r\"" s)) (reverse (cons line found))))

(defun column (n row) (cond ((nth n row)) ("")))

(defun read-rows (file / line found)
  (while (setq line (read-line file))
    (setq found (cons (split line) found)))
  (reverse found))

(defun plot-shots (/ north east level p)
  (ensure-layer "SURVEY")
  (ensure-layer "SURVEY-NO")
  (foreach row rows
    (setq north (number-in (column 1 row))
          east (number-in (column 2 row))
          level (cond ((number-in (column 3 row))) (0.0)))
    ;; A heading or a blank line has no coordinates.
    (if (and north east)
      (progn
        (setq p (list east north level))
        (entmake (list '(0 . "POINT") '(67 . 0) '(410 . "Model") '(8 . "SURVEY") (cons 10 p)))
        (entmake (list '(0 . "TEXT") '(67 . 0) '(410 . "Model") '(8 . "SURVEY-NO") (cons 10 p) '(40 . 0.5) (cons 1 (car row))))))))

(defun c:pickup (/ source rows)
  (if (setq source (open (cond ((findfile "points.csv")) ("points.csv")) "r"))
    (progn
      (setq rows (read-rows source))
      (close source)
      (with-edit 'plot-shots))
    (princ "\nCannot read points.csv."))
  (princ))
