(defun r:raw (e) (apply 'strcat (mapcar '(lambda (x) (if (member (car x) '(1 3)) (cdr x) "")) (entget e))))
;; The letter of each formatting code in s, with what follows it.
(defun r:codes (s / i out)
  (while (setq i (vl-string-search "\\" s))
    (setq out (cons (substr s (+ i 2)) out) s (substr s (+ i 3))))
  out)
(defun r:count (c codes) (length (vl-remove-if-not '(lambda (x) (= (substr x 1 1) c)) codes)))
(defun v:rules (/ s codes i)
  (vcheck "no entity is added" 0 (length (v:added "entity")))
  (foreach e (v:old-select "mtext[layer=SPEC]")
    (if (entget e)
      (progn
        (setq s (r:raw e) codes (r:codes s))
        ;; A selector compares the old raw text in any case. It reads only one group, and cannot hold a quote.
        (if (and (< 0 (strlen s) 250)
                 (not (assoc 3 (entget e)))
                 (= 0 (r:count "U" codes) (r:count "M" codes))
                 (vl-every '(lambda (c) (and (< 31 c 127) (/= c 34))) (vl-string->list s)))
          (vcheck "the mtext differs only in case" T
            (and (member e (v:old-select (strcat "mtext[dxf:1=\"" s "\"]"))) T)))
        ;; Signs that the codes themselves were put into capitals.
        (foreach c codes
          (if (setq i (vl-string-search ";" c))
            (vcheck "font and true colour codes keep their case" nil
              (or (wcmatch (substr c 1 i) "[Ff]*|[BI]#*")
                  (and (wcmatch c "C#*") (> (atoi (substr c 2)) 256))))))
        (foreach c '("L" "O" "K")
          (if (and (> (r:count c codes) 1) (not (vl-string-search "{" s)))
            (vcheck "codes that end an underline, overline or strike keep their case" T
              (> (r:count (strcase c T) codes) 0))))))))
