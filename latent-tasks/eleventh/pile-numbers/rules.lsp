;; Even where the order is not judged, P1 to Pn each come once.
(defun v:rules (/ texts i missing)
  (setq texts (mapcar '(lambda (e) (v:prop e "text")) (v:select "text[layer=S-PILE-NO][space=Model]")) i 0)
  (foreach e (v:old-select "circle[layer=S-PILE][space=Model]")
    (if (not (member (strcat "P" (itoa (setq i (1+ i)))) texts)) (setq missing (cons i missing))))
  (vcheck "pile numbers missing" nil (reverse missing)))
