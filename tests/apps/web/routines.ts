/** Line 5 fails silently: the drawing has no such linetype. */
export const MARK_ROUTINE = `(defun c:mark (/ radius centre data)
  (setq radius (getreal "\\nRadius: ")
        centre (getpoint "\\nCentre point: "))
  (setq data (entget (entmakex (list '(0 . "CIRCLE") (cons 10 centre) (cons 40 radius)))))
  (entmod (subst '(6 . "NO-SUCH-LINETYPE") (assoc 8 data) data))
  (princ "\\nDone.")
  (princ))`;

/** A task folder's files, for a routine that sets the height of all single-line text. A `filter` makes it miss some. */
export const heightTask = (height, filter = "") => ({
  "task.yaml": JSON.stringify({
    request: "Set the height of all single-line text.",
    run: "(c:tall)",
    mayChange: [{ action: "modify", select: "text", props: ["height"] }],
  }),
  "main.lsp": `(defun c:tall (/ ss i data)
  (if (setq ss (ssget "_X" '((0 . "TEXT")${filter})))
    (repeat (setq i (sslength ss))
      (setq data (entget (ssname ss (setq i (1- i)))))
      (or (entmod (subst '(40 . ${height}.0) (assoc 40 data) data)) (princ "\\nA text on a locked layer was left."))))
  (princ))`,
  "verify.lsp": `(defun v:setup () (entmake '((0 . "TEXT") (10 0.0 0.0 0.0) (40 . 2.5) (1 . "Note"))))
(defun v:after ()
  (vcheck "no text has another height" nil (ssget "_X" '((0 . "TEXT") (-4 . "/=") (40 . ${height}.0)))))`,
});

export const MOVE_ROUTINE = `; 把选中的对象移动到新的位置，并且可以改变颜色。
(defun c:yd (/ ss to red)
  (princ "\\n选择要移动的对象")
  (if (and (setq ss (ssget)) (setq to (getpoint "\\n指定新位置: ")))
    (progn
      (initget "Yes No")
      (setq red (getkword "\\n改成红色吗 [是(Y)/否(N)]: "))
      (command "_.MOVE" ss "" "_non" (cdr (assoc 10 (entget (ssname ss 0)))) "_non" to)
      (if (= red "Yes") (command "_.CHPROP" ss "" "_C" 1 ""))
      (princ (strcat "\\n" (vl-prin1-to-string to) " " red))))
  (princ))`;

export const DIALOG = `ring : dialog {
  label = "Draw rings";
  : boxed_row { label = "Size";
    : edit_box { key = "radius"; label = "&Radius"; }
    : popup_list { key = "count"; label = "Rings"; list = "one\\ntwo\\nthree"; }
  }
  : toggle { key = "colored"; label = "In colour"; }
  : radio_row { key = "color"; is_enabled = false;
    : radio_button { key = "1"; label = "Red"; }
    : radio_button { key = "5"; label = "Blue"; }
  }
  ok_cancel; errtile;
}`;

export const DIALOG_ROUTINE = `(defun c:rings (/ radius count color)
  (setq count 1 color 256)
  (new_dialog "ring" (load_dialog "ring.dcl"))
  (action_tile "count" "(setq count (1+ (atoi $value)))")
  (action_tile "colored" "(mode_tile \\"color\\" (- 1 (atoi $value)))")
  (action_tile "color" "(setq color (atoi $value))")
  (action_tile "accept"
    "(if (setq radius (distof (get_tile \\"radius\\"))) (done_dialog 1) (set_tile \\"error\\" \\"Give a radius.\\"))")
  (if (= (start_dialog) 1)
    (repeat count
      (entmake (list '(0 . "CIRCLE") '(10 0 0 0) (cons 62 color) (cons 40 (* radius count))))
      (setq count (1- count))))
  (princ))`;
