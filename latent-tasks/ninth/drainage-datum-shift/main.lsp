(vl-load-com)

(defun document () (vla-get-activedocument (vlax-get-acad-object)))

(defun select (filter / ss i found)
  (if (setq ss (ssget "_X" filter))
    (repeat (setq i (sslength ss))
      (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)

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

(defun decimals (x places / dimzin s)
  (if (< (abs x) (* 0.5 (expt 0.1 places))) (setq x 0.0))
  (setq dimzin (getvar "DIMZIN"))
  (setvar "DIMZIN" 0)
  (setq s (rtos x 2 places))
  (setvar "DIMZIN" dimzin)
  s)

(defun digit-at (s i) (wcmatch (substr s i 1) "#"))

;; The length of the number that starts at i, or nil.
(defun number-length (s i / j)
  (setq j i)
  (if (member (substr s j 1) '("-" "+")) (setq j (1+ j)))
  (if (or (digit-at s j) (and (= (substr s j 1) ".") (digit-at s (1+ j))))
    (progn
      (while (digit-at s j) (setq j (1+ j)))
      (if (and (= (substr s j 1) ".") (digit-at s (1+ j)))
        (progn (setq j (1+ j)) (while (digit-at s j) (setq j (1+ j)))))
      (- j i))))

(defun keyword-at (s i)
  (and (member (substr s i 3) '("IL " "CL "))
       (or (= i 1) (not (wcmatch (substr s (1- i) 1) "[A-Za-z]")))))

(defun shifted (s shift / i n new)
  (setq i 1)
  (while (<= i (strlen s))
    (if (and (keyword-at s i) (setq n (number-length s (+ i 3))))
      (setq new (decimals (+ (atof (substr s (+ i 3) n)) shift) 3)
            s (strcat (substr s 1 (+ i 2)) new (substr s (+ i 3 n)))
            i (+ i 3 (strlen new)))
      (setq i (1+ i))))
  s)

(defun shift-levels (shift / text wording)
  (foreach e (select '((0 . "TEXT") (8 . "DRAIN-TEXT") (410 . "Model")))
    (setq text (vlax-ename->vla-object e)
          wording (shifted (vla-get-textstring text) shift))
    (if (/= wording (vla-get-textstring text)) (vla-put-textstring text wording))))

(defun c:datumshift (/ shift)
  (if (setq shift (getreal "\nShift in metres: "))
    (editing 'shift-levels (list shift)))
  (princ))
