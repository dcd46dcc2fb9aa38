import { expect, test } from "vitest";
import { errorKinds, messages, verified } from "../support/tasks.ts";

const EACH = `(defun all (ss / i l) (if ss (repeat (setq i (sslength ss)) (setq l (cons (ssname ss (setq i (1- i))) l)))) l)
  (defun field (code e) (cdr (assoc code (entget e))))`;
const SETUP = `${EACH} (defun v:setup () (circle 0.0 1) (circle 30.0 1) (circle 60.0 3))`;
const changing = (prop, group, after, before = "nil") => ({
  mayChange: [{ action: "modify", select: "circle", props: [prop] }],
  main: `${EACH} (defun c:go (/ new)
    (foreach e (all (ssget "_X")) (setq new ${group}) (entmod (subst new (assoc (car new) (entget e)) (entget e)))) (princ))`,
  checks: `${SETUP} (defun v:before () ${before}) (defun v:after () ${after})`,
  level: "quick",
});
const radii = `(mapcar '(lambda (e) (field 40 e)) (all (ssget "_X")))`;

test.each([
  ["only bound the value from above", `(foreach r ${radii} (vcheck "r" T (<= r 9.0)))`],
  [
    "only compare the results with each other",
    `(vcheck "same" T (apply '= ${radii})) (vcheck "new" T (/= 10.0 (car ${radii})))`,
  ],
  ["fail whenever they are run again", `(vcheck "first" nil (vl-bb-ref 'seen)) (vl-bb-set 'seen T)`],
])("checks that %s are weak", async (_name, after) => {
  expect(errorKinds(await verified(changing("radius", "'(40 . 9.0)", after)))).toEqual(["weak-checks"]);
});

test("a loose tolerance is listed as not verified", async () => {
  const result = await verified(changing("radius", "'(40 . 5.0)", `(foreach r ${radii} (vnear "r" 5.0 r 0.5))`));
  expect(result.verdict).toBe("verified");
  expect(result.notVerified.join()).toMatch(/a small change to the radius of 3 changed CIRCLE/);
});

test("checks may use up a selection set that v:before made", async () => {
  const after = `(while (setq e (ssname kept 0)) (vcheck "r" 9.0 (field 40 e)) (ssdel e kept))`;
  expect((await verified(changing("radius", "'(40 . 9.0)", after, '(setq kept (ssget "_X"))'))).verdict).toBe(
    "verified",
  );
});

test("checks of a move along Z need look only at Z, and the report says what they leave out", async () => {
  const after = `(foreach e (all (ssget "_X")) (vcheck "z" 7.0 (caddr (field 10 e))))`;
  const result = await verified(changing("center", "(cons 10 (mapcar '+ '(0 0 7) (field 10 e)))", after));
  expect(result.verdict).toBe("verified");
  expect(result.notVerified.join()).toMatch(/one coordinate of the center/);
});

test.each([
  ["left selected", `(sssetfirst nil (ssget "_X" '((62 . 1)))) (princ)`, "(cadr (ssgetfirst))"],
  ["returned", `(ssget "_X" '((62 . 1)))`, "(v:result)"],
])("a set that is %s must have its members checked", async (_name, body, set) => {
  const verdictWith = async (check) =>
    (
      await verified({
        main: `(defun c:go () ${body})`,
        checks: `${SETUP} (defun v:after () ${check})`,
        level: "quick",
      })
    ).verdict;
  expect(await verdictWith(`(vcheck "count" 2 (length (all ${set})))`)).toBe("verified");
  expect(await verdictWith(`(vcheck "a set" 'PICKSET (type ${set}))`)).toBe("unverified");
});

test("an undo group that is left open is a leak", async () => {
  const task = changing("radius", "'(40 . 9.0)", `(foreach r ${radii} (vcheck "r" 9.0 r))`);
  const result = await verified({ ...task, main: task.main.replace("(princ))", '(command "_.UNDO" "_BE") (princ))') });
  expect([errorKinds(result), messages(result)]).toEqual([["state-leak"], expect.stringMatching(/undo group/)]);
});

test("a rule for xdata covers registering its application", async () => {
  const result = await verified({
    mayChange: [{ action: "modify", select: "circle", props: ["xdata"] }],
    main: `(defun c:go () (regapp "TAG") (entmod (append (entget (entlast)) '((-3 ("TAG" (1070 . 7)))))) (princ))`,
    checks: `${SETUP} (defun v:after () (vcheck "tag" '(-3 ("TAG" (1070 . 7))) (assoc -3 (entget (entlast) '("TAG")))))`,
    level: "quick",
  });
  expect(result.verdict).toBe("verified");
});

test("checks that never look at where new text is, or at what it says, are weak unless that is waived", async () => {
  const label = (filter, conditions = {}) =>
    verified({
      main: `(defun c:go () (entmake '((0 . "TEXT") (10 5.0 5.0 0.0) (40 . 2.5) (1 . "A-1"))) (princ))`,
      checks: `(defun v:after () (vcheck "label" 1 (tally '(${filter}))))`,
      level: "quick",
      conditions,
    });
  expect(messages(await label('(1 . "A-1")'))).toMatch(/moved far away/);
  expect(messages(await label("(10 5.0 5.0 0.0)"))).toMatch(/any text in one of 1 new TEXT/);
  expect((await label('(1 . "A-1") (10 5.0 5.0 0.0)')).verdict).toBe("verified");
  expect(await label('(1 . "A-1")', { "new-positions": "waive" })).toMatchObject({
    verdict: "verified",
    waived: ["new-positions"],
  });
});

const inSecondFolder = (checks) => ({
  mayChange: [{ action: "add", select: "file[name=*count.csv]" }],
  main: `(defun c:go (/ f) (setq f (open "D:/count.csv" "w"))
    (write-line (itoa (sslength (ssget "_X"))) f) (close f) (princ))`,
  checks: `${SETUP} (defun v:after (/ f line)
    (if (setq f (open "D:/count.csv" "r")) (progn (setq line (read-line f)) (close f))) ${checks})`,
  level: "quick",
});

test("a file outside the working folder is spoiled where it was written", async () => {
  expect(errorKinds(await verified(inSecondFolder('(vcheck "count" "3" line)')))).toEqual([]);
  expect(messages(await verified(inSecondFolder('(vcheck "count" T (/= line nil))')))).not.toMatch(/nothing is done/);
  expect(errorKinds(await verified(inSecondFolder('(vcheck "count" T (/= line nil))')))).toEqual(["weak-checks"]);
});

test.each([
  ["entity[inBlock=*]", "color", []],
  ["circle[inBlock=TREE]", "color", []],
  ["entity[inBlock=*]", "layer", ["out-of-scope"]],
  ["entity[inBlock=BUSH]", "color", ["out-of-scope"]],
  ["entity", "color", ["out-of-scope"]],
])("an edit inside a block is held to a scope of %s and %s", async (select, prop, kinds) => {
  const member = '(entnext (tblobjname "BLOCK" "TREE"))';
  const result = await verified({
    mayChange: [{ action: "modify", select, props: [prop] }],
    main: `(defun c:go () (entmod (append (entget ${member}) '((62 . 1)))) (princ))`,
    checks: `(defun v:setup () (entmake '((0 . "BLOCK") (2 . "TREE") (70 . 0) (10 0.0 0.0 0.0)))
        (entmake '((0 . "CIRCLE") (10 0.0 0.0 0.0) (40 . 1.0))) (entmake '((0 . "ENDBLK"))))
      (defun v:after () (vcheck "red" 1 (cdr (assoc 62 (entget ${member})))))`,
    level: "quick",
  });
  expect(errorKinds(result)).toEqual(kinds);
});
