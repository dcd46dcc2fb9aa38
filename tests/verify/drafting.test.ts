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

test("what a new block holds must be checked, if the request asks for the block", async () => {
  const inserted = `(vcheck "insert" 1 (tally '((10 5.0 5.0 0.0))))`;
  const define = (request, after) => job(request, `${block(TWO)} ${INSERT}`, "", after, { level: "quick" });
  await expectDoubt(define("Define a block B and insert it.", inserted), /CIRCLE \(block B\) left undone/);
  await expectVerified(define("Mark the spot.", inserted));
  const result = await define("Define a block B and insert it.", `${inserted} (vcheck "parts" 2 (length (parts)))`);
  await expectVerified(result);
  expect(result.notVerified.join()).not.toMatch(/description|explodable/);
  expect(markdownReport({ request: "", result, notes: {} })).toMatch(/Look at these yourself.*radius of 2 new CIRCLE/);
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

test("a file must be closed, read from the drawing, and have its values checked", async () => {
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
  await expectDoubt(write("'(1 3)", "(close f)", exact), /same result on an empty drawing/);
  expect(errorKinds(await write(rows, "", exact))).toEqual(["state-leak"]);
});

test("checks of only the pattern of a returned string are weak", async () => {
  const checks = '(defun v:after () (vcheck "form" T (wcmatch (v:result) "K###")))';
  await expectDoubt(
    verified({ main: '(defun f (n) (strcat "K" (itoa n)))', run: "(f 123)", checks }),
    /whatever values/,
  );
});

test("Esc must not leave an undo group open", async () => {
  const body = `(command "_.UNDO" "_BE") (setq e (getpoint)) (command "_.POINT" "_non" e) (command "_.UNDO" "_E")`;
  const result = await job("画一个点。", body, "", `(vcheck "point" 1 (tally '((0 . "POINT"))))`, { inputs: ["1,1"] });
  expect(messages(result)).toMatch(/With Esc.*undo group/);
  expect(markdownReport({ request: "画一个点。", result, notes: {} })).toContain("中途按 Esc 时");
});

test("a fixture of one circle does not hide a routine that takes the first, or any type", async () => {
  const mayChange = [{ action: "modify", select: "circle", props: ["color"] }];
  const paint = (which) =>
    job(
      "Make every circle blue.",
      `(foreach e ${which} (put 62 5 e))`,
      "(circle 7.0 1)",
      `(vcheck "blue" 1 (tally '((62 . 5))))`,
      { mayChange },
    );
  await expectVerified(paint(CIRCLES));
  await expectDoubt(paint(`(list (car ${CIRCLES}))`), /twin/);
  await expectDoubt(paint("(all nil)"), /also changes a POINT/);
  const mark = (which) =>
    job(
      "Mark every circle.",
      `(foreach e ${which} (entmake (list '(0 . "POINT") (assoc 10 (entget e)))))`,
      "(circle 7.0 1)",
      `(vcheck "mark" 1 (tally '((0 . "POINT") (10 7.0 0.0 0.0))))`,
    );
  await expectVerified(mark(CIRCLES));
  await expectDoubt(mark(`(list (car ${CIRCLES}))`), /only one set/);
});

test("an answer written in a dotted pair, or for a fixture of layers alone, is found", async () => {
  const label = `(if ${CIRCLES} (entmake '((0 . "TEXT") (10 0.0 0.0 0.0) (40 . 5.0) (1 . "Sum 37"))))`;
  await expectDoubt(job("Write the sum.", label, TWO, `(vcheck "sum" 1 (tally '((1 . "Sum 37"))))`), /number 37/);
  const result = await job(
    "List the layers.",
    '(princ "WALL")',
    '(command "_.-LAYER" "_N" "WALL" "")',
    '(vcheck "said" "WALL" (v:output))',
  );
  await expectDoubt(result, /same result on an empty drawing/);
  expect(result.notVerified.join()).toMatch(/does not give: WALL/);
});

test.each([
  ["a unit", `(princ (length ${CIRCLES})) (princ " m2")`, '"2 m2"'],
  [
    "a mode of rtos",
    `(foreach e ${CIRCLES} (princ (rtos (field 62 e) 2 0)) (princ "、")) (princ (length ${CIRCLES}))`,
    '"3、1、2"',
  ],
])("%s is no answer written in the code, and a list may come in any order", (_name, body, said) =>
  expectVerified(job("Report the circles.", body, TWO, `(vcheck "said" ${said} (v:output))`)),
);

test("colours that equal the fixture's coordinates by chance are not its measures", () =>
  expectVerified(
    job(
      "Make green and cyan circles red.",
      `(foreach f '(3 4) (foreach e (all (list (cons 62 f))) (put 62 1 e)))`,
      "(circle 3.0 3) (circle 4.0 4)",
      `(vcheck "red" 2 (tally '((62 . 1))))`,
    ),
  ));

test("a moved insert needs no checks of its attributes, but leaving them behind is a warning", async () => {
  const setup = `${block(`(entmake '((0 . "ATTDEF") (10 0.0 0.0 0.0) (40 . 2.5) (1 . "") (3 . "") (2 . "NO") (70 . 0)))`).replace("(70 . 0)", "(70 . 2)")}
    (command "_.-INSERT" "B" "5,5" 1 1 0 "a")`;
  const move = (body) =>
    job("Do it.", body, setup, `(vcheck "at" '(5.0 15.0 0.0) (field 10 (entlast)))`, {
      mayChange: [{ action: "modify", select: "insert", props: ["position"] }],
      level: "quick",
    });
  const moved = await move('(command "_.MOVE" (entlast) "" "0,0" "0,10")');
  expect([moved.verdict, moved.findings]).toEqual(["verified", []]);
  expect(messages(await move("(put 10 '(5.0 15.0 0.0) (entlast))"))).toMatch(/attributes stayed/);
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
      `(vcheck "view" 1 (tally '((40 . 100.0))))`,
    ),
  ));

test.each(["\\n2", "\\t2", "x2", "Total2"])("a count written in the code as %s is caught", async (said) => {
  const result = await job(
    "Make the circles blue and count them.",
    `(foreach e ${CIRCLES} (put 62 5 e)) (princ "${said}")`,
    TWO,
    `(vcheck "blue" 2 (tally '((62 . 5)))) (vcheck "said" "${said}" (v:output))`,
    { mayChange: [{ action: "modify", select: "circle", props: ["color"] }] },
  );
  expect([result.verdict, errorKinds(result)]).toEqual(["failed", ["special-casing"]]);
});
