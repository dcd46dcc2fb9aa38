(vl-load-com)

(defun dxf (code e) (cdr (assoc code (entget e))))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

(defun block-name (e) (strcase (vla-get-effectivename (vlax-ename->vla-object e))))

(defun attributes (e) (vlax-invoke (vlax-ename->vla-object e) 'GetAttributes))

(defun two-decimals (x / zin s)
  (setq zin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 2))
  (setvar "DIMZIN" zin)
  s)

(defun report (msg)
  (if (not (wcmatch (strcase msg) "*BREAK*,*CANCEL*,*EXIT*")) (princ (strcat "\nError: " msg)))
  (princ))

(defun value (e tag / found)
  (foreach a (attributes e)
    (if (= (strcase (vla-get-tagstring a)) tag) (setq found (vla-get-textstring a))))
  (cond (found) ("")))

;; Quotes a field that holds a comma or a quotation mark.
(defun field (s)
  (if (or (vl-string-search "," s) (vl-string-search "\"" s))
    (strcat "\""
            (vl-list->string (apply 'append (mapcar '(lambda (c) (if (= c 34) '(34 34) (list c))) (vl-string->list s))))
            "\"")
    s))

(defun c:treecsv (/ *error* rows p f)
  (defun *error* (msg) (if f (close f)) (report msg))
  (foreach e (select '((0 . "INSERT") (410 . "Model")))
    (if (= (block-name e) "TREE")
      (setq p (trans (dxf 10 e) e 0)
            rows (cons (list (value e "NO") (value e "SPECIES") (car p) (cadr p)) rows))))
  (setq rows (mapcar '(lambda (i) (nth i rows))
                     (vl-sort-i rows '(lambda (a b) (< (atoi (car a)) (atoi (car b)))))))
  (if (setq f (open (strcat (getvar "DWGPREFIX") "trees.csv") "w"))
    (progn
      (write-line "NO,SPECIES,X,Y" f)
      (foreach r rows
        (write-line (strcat (field (car r)) "," (field (cadr r)) "," (two-decimals (caddr r)) "," (two-decimals (cadddr r))) f))
      (close f)
      (setq f nil)
      (princ (strcat "\n" (itoa (length rows)) " trees written.")))
    (princ "\nCannot write trees.csv. Is it open in another program?"))
  (princ))
