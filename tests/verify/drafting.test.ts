// Jobs that drafters ask for, each in both directions: the right one is verified, and the wrong one is not.
import { expect, test } from "vitest";
import { markdownReport } from "../../src/verify/report/report.ts";
import { errorKinds, messages, TALLY, verified } from "../support/tasks.ts";

const LIBRARY = `(defun all (f / ss i l) (if (setq ss (ssget "_X" f)) (repeat (setq i (sslength ss)) (setq l (cons (ssname ss (setq i (1- i))) l)))) l)
  (defun field (code e) (cdr (assoc code (entget e))))
  (defun put (code value e) (entmod (subst (cons code value) (assoc code (entget e)) (entget e))))
  (defun parts (/ e l) (setq e (cdr (assoc -2 (tblsearch "BLOCK" "B")))) (while e (setq l (cons e l) e (entnext e))) l)
  (defun lines (/ f s l) (if (setq f (open "out.txt" "r")) (progn (while (setq s (read-line f)) (setq l (cons s l))) (close f))) l)`;
const job = (request, body, setup, after, more = {}) =>
  verified({
    request,
    main: `${body.includes("(circle") ? TALLY : ""} ${LIBRARY} (defun c:go (/ e f) ${body} (princ))`,
    checks: `${LIBRARY} (defun v:setup () nil ${setup}) (defun v:after () ${after})`,
    level: "quick",
    ...more,
  });
const expectVerified = async (result) =>
  expect([(await result).verdict, messages(await result)]).toEqual(["verified", expect.any(String)]);
const expectDoubt = async (result, reason) =>
  expect([(await result).verdict, messages(await result)]).toEqual(["unverified", expect.stringMatching(reason)]);

const block = (members) =>
  `(entmake '((0 . "BLOCK") (2 . "B") (70 . 0) (10 0.0 0.0 0.0))) ${members} (entmake '((0 . "ENDBLK")))`;
const TWO = "(circle 7.0 1) (circle 30.0 3)";
const INSERT = `(entmake '((0 . "INSERT") (2 . "B") (10 5.0 5.0 0.0)))`;
const CIRCLES = `(all '((0 . "CIRCLE")))`;

test("what a new block holds must be checked, whatever the request says", async () => {
  const inserted = `(vcheck "insert" 1 (tally '((10 5.0 5.0 0.0))))`;
  const define = (request, after) => job(request, `${block(TWO)} ${INSERT}`, "", after, { level: "quick" });
  await expectDoubt(define("Define a block B and insert it.", inserted), /CIRCLE \(block B\) left undone/);
  await expectDoubt(define("Mark the spot.", inserted), /left undone/);
  const result = await define("Define a block B and insert it.", `${inserted} (vcheck "parts" 2 (length (parts)))`);
  await expectVerified(result);
  expect(result.notVerified.join()).not.toMatch(/description|explodable/);
  expect(markdownReport({ request: "", language: "en", result, notes: {} })).toMatch(
    /Look at these yourself[^#]*radius of 2 new CIRCLE/,
  );
});

test("each changed entity of a block's definition must be checked", async () => {
  const edit = (which) =>
    job(
      "Do it.",
      "(foreach e (parts) (put 62 5 e))",
      block(TWO),
      `(foreach e ${which} (vcheck "blue" 5 (field 62 e)))`,
    );
  await expectVerified(edit("(parts)"));
  await expectDoubt(edit("(cdr (parts))"), /left undone: circle/);
});

test("each item of xdata must be checked", async () => {
  const tag = (after) =>
    job(
      "Do it.",
      `(regapp "T") (entmod (append (entget (entlast)) '((-3 ("T" (1000 . "a") (1070 . 7))))))`,
      TWO,
      after,
      {
        mayChange: [{ action: "modify", select: "circle", props: ["xdata"] }],
        level: "quick",
      },
    );
  const items = `(cdadr (assoc -3 (entget (entlast) '("T"))))`;
  await expectVerified(tag(`(vcheck "all" '((1000 . "a") (1070 . 7)) ${items})`));
  await expectDoubt(tag(`(vcheck "first" '(1000 . "a") (car ${items}))`), /wrong xdata/);
});

test("the value of a listed system variable must be checked", async () => {
  const scale = (after) =>
    job("Do it.", '(setvar "LTSCALE" 50)', "", after, {
      mayChange: [{ action: "modify", select: "sysvar[name=LTSCALE]" }],
    });
  await expectVerified(scale('(vcheck "scale" 50.0 (getvar "LTSCALE"))'));
  await expectDoubt(scale('(vcheck "scale" T (> (getvar "LTSCALE") 1))'), /wrong LTSCALE/);
});

test("the drawing's properties are no leak", async () => {
  const info = "(vla-get-SummaryInfo (vla-get-ActiveDocument (vlax-get-acad-object)))";
  await expectVerified(
    job(
      "Do it.",
      `(vl-load-com) (vla-put-Title ${info} "Plan")`,
      "",
      `(vcheck "title" "Plan" (vla-get-Title ${info}))`,
    ),
  );
});

test("a file must be closed, and have its values checked", async () => {
  const write = (rows, end, after) =>
    job(
      "Export the colours.",
      `(setq f (open "out.txt" "w")) (foreach e ${rows} (write-line (itoa e) f)) ${end}`,
      TWO,
      after,
    );
  const rows = `(vl-sort (mapcar '(lambda (e) (field 62 e)) ${CIRCLES}) '<)`;
  const exact = `(vcheck "lines" '("3" "1") (lines))`;
  await expectVerified(write(rows, "(close f)", exact));
  await expectDoubt(write(rows, "(close f)", '(vcheck "count" 2 (length (lines)))'), /any values in out.txt/);
  expect(errorKinds(await write(rows, "", exact))).toEqual(["state-leak"]);
});

test("checks of only the pattern of a returned string are weak", async () => {
  const checks = '(defun v:after () (vcheck "form" T (wcmatch (v:result) "K###")))';
  await expectDoubt(
    verified({ main: '(defun f (n) (strcat "K" (itoa n)))', run: "(f 123)", checks }),
    /whatever values/,
  );
});

test("a moved insert needs no checks of its attributes, but must not leave them behind", async () => {
  const setup = `${block(`(entmake '((0 . "ATTDEF") (10 0.0 0.0 0.0) (40 . 2.5) (1 . "") (3 . "") (2 . "NO") (70 . 0)))`).replace("(70 . 0)", "(70 . 2)")}
    (command "_.-INSERT" "B" "5,5" 1 1 0 "a")`;
  const move = (body) =>
    job("Do it.", body, setup, `(vcheck "at" '(5.0 15.0 0.0) (field 10 (entlast)))`, {
      mayChange: [{ action: "modify", select: "insert", props: ["position"] }],
      level: "quick",
    });
  const moved = await move('(command "_.MOVE" (entlast) "" "0,0" "0,10")');
  expect([moved.verdict, moved.findings]).toEqual(["verified", []]);
  const left = await move("(put 10 '(5.0 15.0 0.0) (entlast))");
  expect([left.verdict, messages(left)]).toEqual(["failed", expect.stringMatching(/attributes stayed/)]);
});

test.each([
  ["name", 2, `${block("")} ${block("").replace('"B"', '"NEW"')} ${INSERT}`, '"B"'],
  [
    "style",
    7,
    `(command "_.-STYLE" "NEW" "txt" 0 1 0 "_N" "_N" "_N") (entmake '((0 . "TEXT") (10 0.0 0.0 0.0) (40 . 2.0) (1 . "a")))`,
    '"Standard"',
  ],
])("checks that the old %s is gone do not show that the new one is right", async (prop, code, setup, old) => {
  const swap = (after) =>
    job("Do it.", `(put ${code} "NEW" (entlast))`, setup, after, {
      mayChange: [{ action: "modify", select: "insert, text", props: [prop] }],
      level: "quick",
    });
  await expectVerified(swap(`(vcheck "new" "NEW" (field ${code} (entlast)))`));
  await expectDoubt(swap(`(vcheck "old" nil (= ${old} (field ${code} (entlast))))`), /a wrong/);
});

test("a layout's view of its own paper needs no check", () =>
  expectVerified(
    job(
      "Do it.",
      '(setvar "TILEMODE" 0) (command "_.MVIEW" "10,10" "110,90") (setvar "TILEMODE" 1)',
      "",
      `(vcheck "view" 1 (tally '((10 60.0 50.0 0.0) (40 . 100.0))))`,
    ),
  ));
