import { judge } from "../../src/verify/judge.ts";
import { parseTask } from "../../src/verify/task/task.ts";

export const TALLY = `(defun tally (filter / ss) (if (setq ss (ssget "_X" filter)) (sslength ss) 0))
(defun circle (x color) (entmakex (list '(0 . "CIRCLE") (list 10 x 0.0 0.0) '(40 . 10.0) (cons 62 color))))`;

/** Verifies in this thread. `spec` holds the keys of task.yaml; `run` defaults to (c:go). */
export function verified({
  main,
  checks,
  level = "full",
  only = undefined,
  rival = undefined,
  folder = undefined,
  ...spec
}) {
  return judge(
    parseTask({ spec: { request: "Do it.", run: "(c:go)", ...spec }, main, checks: `${TALLY}\n${checks}`, folder }),
    { level, only, rival },
  );
}

export const errorKinds = (result) => [
  ...new Set(result.findings.filter((f) => f.severity === "error").map((f) => f.kind)),
];
export const messages = (result) => result.findings.map((finding) => finding.message).join("\n");

export const RED_TO_BLUE = {
  request: "Turn red to blue, and print the count.",
  mayChange: [{ action: "modify", select: "entity[color=1]", props: ["color"] }],
  main: `(defun c:go (/ ss i data done)
  (setq i 0) (setq done 0)
  (if (setq ss (ssget "_X" '((62 . 1))))
    (repeat (sslength ss)
      (setq data (entget (ssname ss i)) i (1+ i))
      (if (entmod (subst '(62 . 5) (assoc 62 data) data)) (setq done (1+ done)))))
  (princ (strcat (itoa done) " changed"))
  (princ))`,
  checks: `(defun v:setup () (circle 0.0 1) (circle 30.0 1) (circle 60.0 3) (circle 90.0 1))
(defun v:after ()
  (vcheck "blue" 3 (tally '((62 . 5))))
  (vcheck "count" T (wcmatch (v:output) "3 changed")))`,
};

export const edited = (task, old, replacement) => ({ ...task, main: task.main.replace(old, replacement) });
