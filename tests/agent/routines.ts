import { call } from "../support/model-server.ts";

// One small job, in the words of a scripted model: draw a circle of a given radius at 10,20.
export const CHECKS = `(defun v:after (/ ss data)
  (setq ss (ssget "_X" '((0 . "CIRCLE"))))
  (vcheck "circles" 1 (if ss (sslength ss) 0))
  (if ss (setq data (entget (ssname ss 0))))
  (vcheck "centre" '(10 10.0 20.0 0.0) (assoc 10 data))
  (vcheck "radius" (if (= (v:case) "unseen") 77.0 5.0) (cdr (assoc 40 data))))`;

export const ROUTINE = `(defun ring (radius)
  (if (not (entmake (list '(0 . "CIRCLE") '(10 10.0 20.0 0.0) (cons 40 radius))))
    (princ "failed"))
  (princ))`;

export const submitChecks = (more) =>
  call("submit_checks", {
    plan: "(ring radius) draws a circle at 10,20.",
    run: "(ring 5.0)",
    mayChange: [{ action: "add", select: "circle" }],
    heldOut: { name: "unseen", run: "(ring 77.0)" },
    checks: CHECKS,
    whyNoRules: "These tests are about the checks.",
    ...more,
  });

export const submitRoutine = (code = ROUTINE) => call("submit_routine", { code, summary: "Draws a ring." });

export const editRoutine = (oldText, newText) =>
  call("edit_routine", { reason: `Use ${newText}`, edits: [{ oldText, newText }] });

/** Plays each author from a list of its own, and then has nothing more to add. */
export function authors(checks, routines, seconds = []) {
  return ({ tools, text }) =>
    (tools.includes("submit_checks") ? checks : text.includes("Yours is the second") ? seconds : routines).shift() ??
    "Nothing more.";
}
