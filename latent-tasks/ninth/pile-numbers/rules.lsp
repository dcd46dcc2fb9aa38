(defun rl:ok (what x) (vcheck what T (if x T nil)))
(defun rl:attribs (e / out)
  (if (entget e)
    (while (and (setq e (entnext e)) (= "ATTRIB" (cdr (assoc 0 (entget e))))) (setq out (cons e out))))
  (reverse out))
(defun rl:same (a props)
  (foreach p props
    (if (v:old-prop a "tag")
      (rl:ok (strcat "attribute " (v:old-prop a "tag") " keeps its " p) (equal (v:old-prop a p) (v:prop a p) 1e-6)))))
;; Whether the piles are numbered in rows, each of which reaches down `reach` from its highest pile.
;; Piles at the same x in a row may come in either order.
(defun rl:numbered (piles reach / left top row base ok used s k lo hi)
  (setq left (mapcar '(lambda (e) (cons e (v:old-prop e "position"))) piles) base 0 ok T)
  (while left
    (setq top (apply 'max (mapcar 'caddr left))
          row (vl-remove-if-not '(lambda (p) (<= (- top (caddr p)) reach)) left)
          left (vl-remove-if '(lambda (p) (<= (- top (caddr p)) reach)) left))
    (foreach p row
      (if (v:old-prop (car p) "attributes.NO")
        (progn
          (setq s (cond ((v:prop (car p) "attributes.NO")) ("")) k (atoi (substr s 2)) lo (1+ base) hi base)
          (foreach q row
            (if (< (cadr q) (- (cadr p) 1e-6)) (setq lo (1+ lo)))
            (if (<= (cadr q) (+ (cadr p) 1e-6)) (setq hi (1+ hi))))
          (if (not (and (<= lo k hi) (= s (strcat (if (< k 10) "P0" "P") (itoa k))) (not (member k used))))
            (setq ok nil))
          (setq used (cons k used)))))
    (setq base (+ base (length row))))
  ok)

(defun v:rules (/ piles tagged)
  (setq piles (v:old-select "insert[name=PILE][space=Model]")
        tagged (vl-remove-if-not '(lambda (e) (v:old-prop e "attributes.NO")) piles))
  ;; A pile without NO may use up a number, or not.
  (rl:ok "piles are P01, P02... row by row, a row reaching 100 below its highest pile"
         (or (rl:numbered piles 100.000001) (rl:numbered piles 100.0)
             (rl:numbered tagged 100.000001) (rl:numbered tagged 100.0)))
  (foreach e (v:old-select "insert")
    (foreach a (rl:attribs e)
      (rl:same a '("tag" "position" "layer" "invisible"))
      (if (not (and (member e piles) (= "NO" (strcase (v:prop a "tag")))))
        (rl:same a '("content" "height" "rotation"))))))
