import { expect, test } from "vitest";
import { verified } from "../../support/tasks.ts";
import { AREA, BLUE, CENTRES, counterexamples, DISC, expectCaught, task } from "./support.ts";

const CIRCLE = '(command "_.CIRCLE" "_non" p 5.0)';
const SAID = {
  ...AREA,
  body: `(setq n (getvar "DIMZIN")) (setvar "DIMZIN" 0) (princ (rtos (/ ${AREA.body} 9) 2 2)) (setvar "DIMZIN" n) (princ)`,
  after: '(vcheck "said" "155.56" (v:output))',
};
const TITLE = {
  body: `(label '(4.0 5.0 0.0) "Plan") (princ)`,
  after: `(vcheck "title" 1 (length (all '((10 4.0 5.0 0.0) (1 . "Plan") (50 . 0.0)))))`,
};
const BY_COMMAND = `(command "_.TEXT" "_non" '(4 5) 2 0 "Plan")`;
const NO_SNAPS = {
  ...DISC,
  body: `(setq n (getvar "OSMODE")) (defun *error* (m) (setvar "OSMODE" n)) (setvar "OSMODE" 0) (if (setq p (getpoint)) (command "_.CIRCLE" p 5.0)) (setvar "OSMODE" n)`,
};
const SAVED = {
  body: '(setq f (open "out.txt" "w")) (write-line "a" f) (close f)',
  after: `(vcheck "rows" '(("a")) (v:rows "out.txt"))`,
};
const COUNT = {
  ...CENTRES,
  body: `(if (setq e (ssget "_X" '((8 . "HOLE")))) (sslength e) 0)`,
  after: '(vcheck "count" 2 (v:result))',
};
const RADIUS = {
  body: `(if (and (setq e (car (entsel))) (= "CIRCLE" (field 0 e))) (* 2 (field 40 e)))`,
  setup: CENTRES.setup,
  inputs: [{ pick: "13,20" }],
  after: '(vcheck "diameter" 6.0 (v:result))',
};
const RED_LAYER = {
  body: `(vla-put-color (object (tblobjname "LAYER" "A")) 1)`,
  setup: BLUE.setup,
  after: `(vcheck "red" 1 (field 62 (tblobjname "LAYER" "A")))`,
};

test.each([
  ["number-format", SAID, '(setvar "DIMZIN" 0)', "", /DIMZIN at 8/],
  ["number-format", SAID, "9) 2 2)", '9) (getvar "LUNITS") 2)', /LUNITS at 4/],
  ["moved-ucs", DISC, CIRCLE, `(ring (car p) (cadr p) 5.0 "0")`, /UCS moved/],
  ["rotated-ucs", DISC, CIRCLE, `(ring (car p) (cadr p) 5.0 "0")`, /UCS turned 30°/],
  ["object-snaps", DISC, '"_non" ', "", /snaps on, it draws a circle/],
  [
    "enter",
    DISC,
    `(if (setq p (getpoint "At: "))`,
    `(progn (setq p (mapcar '+ (getpoint "At: ") (list (car (getvar "LASTPOINT")) 0))) (+ (car p) 1) (setq p '(10.2 3))`,
    /Enter at "At:", it stops/,
  ],
  ["escape", NO_SNAPS, '(defun *error* (m) (setvar "OSMODE" n))', "", /OSMODE is left/],
  ["wrong-pick", RADIUS, '(= "CIRCLE" (field 0 e))', "T", /a point picked/],
  [
    "paper-space",
    CENTRES,
    "(mark (world e))",
    `(entmake (list '(0 . "POINT") (cons 10 (world e))))`,
    /space is "Layout1"/,
  ],
  ["zoomed-in", COUNT, '"_X"', `"_C" (getvar "EXTMIN") (getvar "EXTMAX")`, /returns 0/],
  ["locked-layer", BLUE, "(if (put 62 5 e)", "(progn (put 62 5 e)", /layer A locked, it does not change the color/],
  ["frozen-layer", COUNT, '"_X"', '"_A"', /layer HOLE frozen/],
  ["file-exists", SAVED, '"w"', '"a"', /out.txt there already/],
  [
    "layer-states",
    RED_LAYER,
    '(vla-put-color (object (tblobjname "LAYER" "A")) 1)',
    '(put 62 1 (tblobjname "LAYER" "A"))',
    /layer A off/,
  ],
])("%s finds a routine that its checks pass", expectCaught);

test("variables that a command reads are varied, and only those", async () => {
  const trialsOf = async (body) => counterexamples(await verified(task({ ...TITLE, body }))).map(({ trial }) => trial);
  expect(await trialsOf(TITLE.body)).toEqual([]);
  expect(await trialsOf(BY_COMMAND)).toEqual(["angle-settings", "text-style"]);
});

test("a routine may follow a setting on which the task's own result depends", async () => {
  const follows = { ...SAID, body: `(princ (rtos ${AREA.body} 2)) (princ)`, only: ["number-format"] };
  const setup = `${AREA.setup} (setvar "DIMZIN" 0) (setvar "LUPREC" 1)`;
  const result = await verified(task({ ...follows, setup, after: '(vcheck "said" "1400.0" (v:output))' }));
  expect(counterexamples(result).map(({ summary }) => summary)).not.toContainEqual(expect.stringMatching(/LUPREC/));
});

test("a fault in an ordinary session fails, a waiver narrows the claim, and a required trial runs at level quick", async () => {
  const snapping = task({ ...DISC, body: DISC.body.replace('"_non" ', "") });
  expect((await verified(snapping)).verdict).toBe("failed");
  expect(await verified({ ...snapping, conditions: { "object-snaps": "waive" } })).toMatchObject({
    verdict: "verified",
    waived: ["object-snaps"],
  });
  expect((await verified({ ...snapping, level: "quick" })).verdict).toBe("verified");
  expect((await verified({ ...snapping, level: "quick", conditions: { "object-snaps": "require" } })).verdict).toBe(
    "failed",
  );
});

test("drawing everything again on a second run is a warning, unless the task requires otherwise", async () => {
  expect(await verified(task(CENTRES))).toMatchObject({
    verdict: "verified",
    findings: [{ severity: "warning", counterexample: { trial: "second-run" } }],
  });
  expect((await verified(task({ ...CENTRES, conditions: { "second-run": "require" } }))).verdict).toBe("failed");
});
