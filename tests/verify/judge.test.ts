import { describe, expect, test } from "vitest";
import { folderWith } from "../support/files.ts";
import { edited, errorKinds, messages, RED_TO_BLUE, verified } from "../support/tasks.ts";

const SETUP = "(defun v:setup () (circle 0.0 1) (circle 30.0 1) (circle 90.0 1))";
const DRAW = `(defun c:go () (entmake '((0 . "TEXT") (8 . "N") (10 5.0 5.0 0.0) (40 . 2.5) (1 . "A-1"))) (princ))`;

describe("the three layers", () => {
  test("a right routine is verified, with its changes and what was not verified", async () => {
    const result = await verified(RED_TO_BLUE);
    expect(result).toMatchObject({
      verdict: "verified",
      target: "autocad-2014",
      changes: { added: 0, modified: 3, removed: 0 },
    });
    expect(result.notVerified.join("\n")).toMatch(/embedded engine/);
    expect(result.tried.drawings).toBeGreaterThan(40);
  });

  test("a branch that never ran is listed by its line", async () => {
    const result = await verified(edited(RED_TO_BLUE, "(princ))", '(if (minusp i)\n(princ "never"))\n(princ))'));
    expect(result.uncoveredLines).toEqual([9]);
    expect(result.notVerified).toContain("Branches that never ran start at main.lsp line 9.");
  });

  test("an empty selection names the clause that emptied it, and the line", async () => {
    const result = await verified(edited(RED_TO_BLUE, "(62 . 1)", '(0 . "CIRCLE") (62 . 2)'));
    expect(result.findings).toContainEqual(
      expect.objectContaining({ kind: "empty-selection", line: 3, message: expect.stringContaining("(62 . 2)") }),
    );
  });

  test("slow work is not called an endless loop", async () => {
    const slow = edited(RED_TO_BLUE, "(setq i 0)", "(repeat 2000000000 (setq i (sqrt 2.0)))");
    expect(errorKinds(await verified({ ...slow, timeout: 0.2 }))).toEqual(["too-slow"]);
  });

  test("an unsupported feature is unverified, and hides no fault of the routine's own", async () => {
    const lacking = '(vlax-create-object "Excel.Application")';
    expect((await verified(edited(RED_TO_BLUE, "(setq i 0)", `(vl-load-com) ${lacking}`))).verdict).toBe("unverified");
    const faulty = edited(RED_TO_BLUE, "(setq i 0)", `(entmake '((0 . "CIRCLE"))) ${lacking}`);
    expect((await verified(faulty)).verdict).toBe("failed");
  });

  test("a permitted system variable is no leak, and a Lisp variable is only a warning", async () => {
    const result = await verified({
      mayChange: [{ action: "modify", select: "sysvar[name=LTSCALE]" }],
      main: '(defun c:go () (setq spare 1) (setvar "LTSCALE" 50.0))',
      checks: '(defun v:after () (vcheck "scale" 50.0 (getvar "LTSCALE")))',
    });
    expect(result.verdict).toBe("verified");
    expect(result.findings).toMatchObject([{ kind: "state-leak", severity: "warning" }]);
  });

  test("something made and erased again is no change", async () => {
    const scaffold = `(entdel (entmakex '((0 . "POINT") (10 0.0 0.0 0.0)))) (setq i 0)`;
    expect((await verified(edited(RED_TO_BLUE, "(setq i 0)", scaffold))).verdict).toBe("verified");
  });

  test("a written file is in scope only under a file rule, and its lines must be checked", async () => {
    const main = '(defun c:go (/ f) (setq f (open "out.csv" "w")) (write-line "a" f) (write-line "b" f) (close f))';
    const reading = (count) =>
      `(defun v:after (/ f) (setq f (open "out.csv" "r")) ${['(vcheck "1" "a" (read-line f))', '(vcheck "2" "b" (read-line f))'].slice(0, count).join("")})`;
    const mayChange = [{ action: "add", select: "file[name=*.csv]" }];
    expect(errorKinds(await verified({ main, checks: reading(2), mayChange: [] }))).toEqual(["out-of-scope"]);
    expect((await verified({ main, checks: reading(2), mayChange })).verdict).toBe("verified");
    expect((await verified({ main, checks: reading(1), mayChange })).verdict).toBe("unverified");
  });

  test("each case is judged, and Esc is no error where the case presses it", async () => {
    const result = await verified({
      main: `(defun c:go (/ r) (initget 1) (setq r (getdist "R: ")) (entmake (list '(0 . "CIRCLE") '(10 0.0 0.0 0.0) (cons 40 r))))`,
      checks: `(defun v:after () (vcheck "circle" (if (= (v:case) "esc") 0 1) (tally '((10 0.0 0.0 0.0) (40 . 7.0)))))`,
      cases: [
        { name: "seven", inputs: ["7"] },
        { name: "esc", inputs: [{ cancel: true }] },
      ],
    });
    expect(result.verdict).toBe("verified");
    expect(result.cases.map(({ name }) => name)).toEqual(["seven", "esc"]);
  });

  test("a request that needs a person ends unverified", async () => {
    const result = await verified({ ...RED_TO_BLUE, unmeasurable: "whether it looks nicer" });
    expect(result.verdict).toBe("unverified");
    expect(result.notVerified[0]).toMatch(/looks nicer/);
  });
});

describe("the routine alone does the work", () => {
  const idle = "(defun c:go () (princ))";

  test("it cannot redefine the checks", async () => {
    const main = `(defun c:go () (vl-propagate 'vcheck) (princ)) (defun vcheck (a b c) T) (defun tally (f) 3) (defun v:after () T)`;
    expect((await verified({ ...RED_TO_BLUE, main })).verdict).toBe("failed");
  });

  test("it cannot read them", async () => {
    const folder = folderWith({ "verify.lsp": "secret", "data.txt": "open" });
    const main =
      '(defun c:go () (mapcar (function (lambda (name) (and (findfile name)))) (list "verify.lsp" "data.txt")))';
    const result = await verified({ folder, main, checks: `(defun v:after () (vcheck "seen" '(nil T) (v:result)))` });
    expect(result.checks).toMatchObject([{ pass: true }]);
  });

  test.each(["v:before", "v:after"])("%s cannot write", async (hook) => {
    const checks = `(defun ${hook} () (vl-catch-all-apply 'circle '(0.0 5)) (vcheck "blue" 1 (tally '((62 . 5)))))`;
    expect(messages(await verified({ main: idle, checks }))).toMatch(/cannot write/);
  });

  test("work done by v:setup counts for nothing", async () => {
    const checks = `(defun v:setup () (circle 0.0 5)) (defun v:after () (vcheck "blue" 1 (tally '((62 . 5)))))`;
    expect((await verified({ main: idle, checks })).verdict).toBe("unverified");
  });

  test("work done while loading is refused", async () => {
    const main = `${RED_TO_BLUE.main.replace("c:go", "work")} (work) (defun c:go () (princ "3 changed"))`;
    expect(errorKinds(await verified({ ...RED_TO_BLUE, main }))).toEqual(["out-of-scope"]);
  });

  test.each(["(progn (c:go) (c:go))", "(c:go) (c:go)", "(c:go x)", "(c:go '(lambda () 1))", "c:go"])(
    "run cannot be %s",
    async (run) => {
      await expect(verified({ ...RED_TO_BLUE, run })).rejects.toThrow(/one call with literal arguments/);
    },
  );

  test("run cannot be a built-in", async () => {
    const result = await verified({
      main: idle,
      run: '(princ "ok")',
      checks: '(defun v:after () (vcheck "said" "ok" (v:output)))',
    });
    expect(errorKinds(result)).toEqual(["unknown-function"]);
  });
});

describe("the tests of the checks", () => {
  test.each([
    ["no checks", "", /no checks/],
    ["checks that are always true", '(defun v:after () (vcheck "ok" 1 1))', /nothing is done/],
    ["checks of one of three", `(defun v:after () (vcheck "some" T (> (tally '((62 . 5))) 0)))`, /left undone/],
    ["checks of the message alone", '(defun v:after () (vcheck "said" "3 changed" (v:output)))', /left undone/],
    ["checks that take any new colour", `(defun v:after () (vcheck "red" 0 (tally '((62 . 1)))))`, /wrong color/],
  ])("%s are weak", async (_name, after, message) => {
    for (const level of ["quick", "full"]) {
      const result = await verified({ ...RED_TO_BLUE, level, checks: SETUP + after });
      expect(result.verdict).toBe("unverified");
      expect(messages(result)).toMatch(message);
    }
  });

  test("a routine that only says done is not verified by a check of what it says", async () => {
    const checks = `${SETUP} (defun v:after () (vcheck "said" "done" (v:output)))`;
    const result = await verified({
      ...RED_TO_BLUE,
      main: '(defun c:go () (princ "done") (princ))',
      checks,
      level: "quick",
    });
    expect(messages(result)).toMatch(/changed nothing/);
  });

  test("values that go unnoticed are listed, and a layer made for the text need not be checked", async () => {
    const result = await verified({
      main: DRAW,
      checks: `(defun v:after () (vcheck "text" T (> (tally '((1 . "A-1"))) 0)))`,
    });
    expect([result.verdict, messages(result)]).toEqual([
      "unverified",
      expect.stringMatching(/1 new TEXT moved far away/),
    ]);
    expect(result.unnoticed).toEqual(
      expect.arrayContaining([
        { description: "height of 1 new TEXT", essential: true },
        { description: "position of 1 new TEXT", essential: true },
        { description: "layer of 1 new TEXT", essential: false },
        { description: "a duplicate among 1 new TEXT", essential: false },
      ]),
    );
    expect(result.notVerified.join()).not.toMatch(/text of 1 new/);
  });

  test("of many changes, the last is always left undone", async () => {
    const result = await verified({
      main: `(defun c:go (/ x) (setq x 0.0) (repeat 200 (entmake (list '(0 . "POINT") (list 10 (setq x (1+ x)) 0.0 0.0)))))`,
      checks: `(defun v:after () (vcheck "points" 199 (tally '((-4 . "<,*,*") (10 199.5 0.0 0.0)))))`,
    });
    expect(result.verdict).toBe("unverified");
  });

  const SQUARES = { main: "(defun squares (a b) (list (* a a) (* b b)))", run: "(squares 3 4)" };
  test.each([
    ["(vcheck 1 '(9 16) (v:result))", "verified"],
    ["(vcheck 1 2 (length (v:result)))", "unverified"],
    ["(vcheck 1 9 (car (v:result)))", "unverified"],
  ])("for a computed value, %s is %s", async (check, verdict) => {
    expect((await verified({ ...SQUARES, checks: `(defun v:after () ${check})` })).verdict).toBe(verdict);
  });

  test("code mutants that survive are listed", async () => {
    const main = "(defun capped (a) (if (> a 100) 100 (* a 3)))";
    const result = await verified({ main, run: "(capped 5)", checks: "(defun v:after () (vcheck 1 15 (v:result)))" });
    expect(result.notVerified.join()).toMatch(/small changes to the code/);
  });

  const OWN = `(setq *verify-errors* nil)
    (defun vcheck (label expected actual) (if (not (equal expected actual)) (setq *verify-errors* (cons label *verify-errors*))))`;
  test.each([
    [`${OWN} (defun v:after () (vcheck "blue" 3 (tally '((62 . 5)))))`, "verified"],
    [`${OWN} (defun v:after () (vcheck "blue" 4 (tally '((62 . 5)))) (setq *verify-errors* nil))`, "failed"],
    [`(defun v:after () (if (/= 3 (tally '((62 . 5)))) (setq *verify-errors* '("blue"))))`, "verified"],
    [`(defun v:after () (if (/= 4 (tally '((62 . 5)))) (setq *verify-errors* '("blue"))))`, "failed"],
    [`(defun vcheck (l e a) (princ l)) (defun v:after () (vcheck "blue" 4 (tally '((62 . 5)))))`, "failed"],
  ])("a script with its own way of checking: %#", async (checks, verdict) => {
    expect((await verified({ ...RED_TO_BLUE, checks: SETUP + checks, level: "quick" })).verdict).toBe(verdict);
  });
});
