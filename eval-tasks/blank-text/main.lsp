(defun c:qkwz (/ locked ss i object text)
  (setq locked (unlock-layers))
  (if (setq ss (ssget "_X" '((0 . "TEXT,MTEXT"))))
    (repeat (setq i (sslength ss))
      (setq object (vlax-ename->vla-object (ssname ss (setq i (1- i))))
            text (vla-get-textstring object))
      (if (= "AcDbMText" (vla-get-objectname object)) (setq text (shown text)))
      (if (= "" (vl-string-trim " " text)) (vla-delete object))))
  (lock-layers locked)
  (princ))

;; Returns the layers that were locked.
(defun unlock-layers (/ layer found)
  (vl-load-com)
  (vlax-for layer (vla-get-layers (vla-get-activedocument (vlax-get-acad-object)))
    (if (= (vla-get-lock layer) :vlax-true)
      (progn (vla-put-lock layer :vlax-false) (setq found (cons layer found)))))
  found)

(defun lock-layers (layers / layer) (foreach layer layers (vla-put-lock layer :vlax-true)))

;; Text as it is shown, without the formatting codes of mtext.
(defun shown (text / words)
  (setq words "")
  (while (/= text "")
    (cond ((wcmatch text "\\[ACcFfHpQTW]*;*") (setq text (substr text (+ 2 (vl-string-search ";" text)))))
          ((wcmatch text "[{}]*") (setq text (substr text 2)))
          ((setq words (strcat words (substr text 1 1)) text (substr text 2)))))
  words)
