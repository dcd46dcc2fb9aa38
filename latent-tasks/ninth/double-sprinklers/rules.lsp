(defun rl:ok (what x) (vcheck what T (if x T nil)))
(defun rl:older (a b)
  (setq a (strcase (v:old-prop a "handle")) b (strcase (v:old-prop b "handle")))
  (if (= (strlen a) (strlen b)) (< a b) (< (strlen a) (strlen b))))

(defun v:rules (/ heads kept n name p d must may gone)
  (setq heads (vl-sort (v:old-select "insert[layer=F-SPRK][space=Model]") 'rl:older) n 0)
  (foreach e heads
    (setq name (strcase (v:old-prop e "name")) p (v:old-prop e "position")
          gone (not (v:prop e "position")) must nil may nil)
    (foreach k kept
      (if (= name (car k))
        (progn
          (setq d (distance p (cdr k)))
          ;; Exactly 10 is within; rounding noise about 10 may go either way.
          (cond ((or (zerop (- d 10.0)) (< d (- 10.0 1e-6))) (setq must T))
                ((< d (+ 10.0 1e-6)) (setq may T))))))
    (cond (must (rl:ok (strcat "head " (v:old-prop e "handle") " is near an older kept one, so is erased") gone))
          ((not may) (rl:ok (strcat "head " (v:old-prop e "handle") " is kept") (not gone))))
    (if (or must (and may gone)) (setq n (1+ n)) (setq kept (cons (cons name p) kept))))
  (foreach e (v:old-select "insert[layer=F-SPRK]")
    (if (not (member e heads)) (rl:ok "a head on a layout is kept" (v:prop e "position"))))
  (if heads
    (rl:ok (strcat "prints " (itoa n) " erased")
           (wcmatch (strcat " " (v:output)) (strcat "*[~0-9]" (itoa n) " erased*")))))
