(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun ensure-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-add (vla-get-layers (document)) name)))

;; Adds an entity to model space, with its properties ByLayer.
(defun draw (kind layer data)
  (ensure-layer layer)
  (entmakex (append (list (cons 0 kind) '(67 . 0) '(410 . "Model") (cons 8 layer) '(62 . 256) '(6 . "ByLayer") '(370 . -1)) data)))

(defun split (line / at found)
  (while (setq at (vl-string-search "," line))
    (setq found (cons (substr line 1 at) found) line (substr line (+ at 2))))
  (reverse (cons line found)))

(defun fields (line) (mapcar '(lambda (s) (vl-string-trim " \t\r" s)) (split line)))

(defun code-layer (name)
  (if (not (tblsearch "LAYER" name)) (vla-put-color (vla-add (vla-get-layers (document)) name) 3))
  name)

(defun plot-row (row / p layer)
  (setq p (list (atof (nth 2 row)) (atof (nth 1 row)) (atof (nth 3 row)))
        layer (code-layer (strcat "SV-" (nth 4 row))))
  (draw "POINT" layer (list (cons 10 p)))
  (draw "TEXT" layer (list (cons 10 p) '(40 . 0.5) (cons 1 (car row)))))

(defun c:pickup (/ file line lines row)
  (if (setq file (open (cond ((findfile "pickup.csv")) ("pickup.csv")) "r"))
    (progn
      (read-line file)
      (while (setq line (read-line file)) (setq lines (cons line lines)))
      (close file)
      (foreach line (reverse lines)
        (setq row (fields line))
        (cond ((= (apply 'strcat row) ""))
              ((and (>= (length row) 5) (distof (nth 1 row) 2) (distof (nth 2 row) 2) (snvalid (strcat "SV-" (nth 4 row))))
               (plot-row row))
              ((princ (strcat "\nNot understood: " line))))))
    (princ "\nCannot read pickup.csv."))
  (princ))
