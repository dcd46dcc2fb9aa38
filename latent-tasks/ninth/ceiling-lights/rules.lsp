(defun rl:ok (what x) (vcheck what T (if x T nil)))
;; (TAG . value) of each entity of this kind that follows e; constant attdefs give no attribute.
(defun rl:tags (e kind / d out)
  (while (and e (setq d (entget e))
              (if (= kind "ATTRIB") (= (cdr (assoc 0 d)) kind) (/= (cdr (assoc 0 d)) "ENDBLK")))
    (if (and (= (cdr (assoc 0 d)) kind) (= 0 (logand 2 (cond ((cdr (assoc 70 d))) (0)))))
      (setq out (cons (cons (strcase (cdr (assoc 2 d))) (cond ((cdr (assoc 1 d))) (""))) out)))
    (setq e (entnext e)))
  out)

(defun v:rules (/ b defs got)
  (if (setq b (tblsearch "BLOCK" "LIGHT"))
    (progn
      (setq defs (rl:tags (cdr (assoc -2 b)) "ATTDEF"))
      (foreach e (v:added "insert[name=LIGHT]")
        (setq got (rl:tags (entnext e) "ATTRIB"))
        (rl:ok "a light has each attribute of its block" (= (length got) (length defs)))
        (foreach d defs
          ;; A default that is a field, or has several lines, is not compared.
          (if (not (or (vl-string-search "%<" (cdr d)) (vl-string-search "##" (cdr d)) (vl-string-search "\\P" (cdr d)) (= (cdr d) "")))
            (rl:ok (strcat "attribute " (car d) " has its default") (member d got)))
          (if (and (= (cdr d) "") (assoc (car d) got))
            (rl:ok (strcat "attribute " (car d) " has its empty default") (member d got))))))
    (rl:ok "says that the block is missing" (/= "" (vl-string-trim " \t\r\n" (v:output))))))
