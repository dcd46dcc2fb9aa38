// Faults that show only with a text, a tag, a size or an answer that is nearly the fixture's.
import { expect, test } from "vitest";
import { parseTask } from "../../../src/verify/task/task.ts";
import { probeChecks } from "../../../src/verify/verify.ts";
import { verified } from "../../support/tasks.ts";
import { counterexamples, expectCaught, task } from "./support.ts";

const SIGN = {
  body: `(if (/= "" (setq p (getstring T "Name: ")))
    (foreach e (all '((0 . "INSERT"))) (foreach f (vlax-invoke (object e) 'GetAttributes) (if (= "NO" (vla-get-tagstring f)) (vla-put-textstring f p))))) (princ)`,
  inputs: ["JK"],
  setup: '(tag 10.0 5.0 "?")',
  after: `(vcheck "name" "JK" (field 1 (entnext (car (all '((0 . "INSERT")))))))`,
};

const HOLES = {
  body: `(initget 7) (setq total (getint "Holes: ") n 0) (repeat total (mark (polar '(0 0) (* (setq n (1+ n)) (/ pi 180) (/ 360.0 total)) 10.0))) (princ)`,
  inputs: ["4"],
  after: `(vnear "marks" '((0 10 0) (-10 0 0) (0 -10 0) (10 0 0)) (mapcar 'world (reverse (all nil))) 1e-6)`,
};

const TOTAL = {
  body: `(princ (rtos (apply '+ (cons 0.0 (mapcar '(lambda (e) (size e)) (all '((0 . "CIRCLE")))))) 2 1)) (princ)`,
  setup: '(ring 0.0 0.0 (/ 10 pi) "A") (ring 50.0 0.0 (/ 20.25 pi) "A")',
  after: '(vcheck "total" "60.5" (v:output))',
};

const SLIVERS = {
  body: `(foreach e (all nil) (if (and (wcmatch (field 0 e) "*POLYLINE") (< (size e) 5)) (entdel e))) (princ)`,
  setup: "(outline 0 '((0 0) (2 0))) (outline 0 '((0 9) (40 9)))",
  after: `(vcheck "left" '(40.0) (mapcar 'size (all nil)))`,
};

const LONG = {
  ...SLIVERS,
  body: SLIVERS.body.replace("(< (size e) 5)", "(> (size e) 35)"),
  after: `(vcheck "left" '(2.0) (mapcar 'size (all nil)))`,
};

const CIRCLES = `(all '((0 . "CIRCLE")))`;

const ROUNDED = {
  body: `(foreach e ${CIRCLES} (label (world e) (itoa (fix (+ 0.5 (field 40 e)))))) (princ)`,
  setup: '(ring 0.0 0.0 4.0 "A") (ring 50.0 0.0 9.0 "A")',
  after: `(vcheck "labels" '("4" "9") (acad_strlsort (mapcar '(lambda (e) (field 1 e)) (all '((0 . "TEXT"))))))`,
};

const CAPPED = {
  body: `(setq n -1) (if (setq p (ssget "_X" '((0 . "CIRCLE")))) (repeat (sslength p) (put 62 5 (ssname p (setq n (1+ n)))))) (princ)`,
  setup: ROUNDED.setup,
  after: `(vcheck "blue" 2 (length (all '((62 . 5)))))`,
};

const CANCELLED = {
  body: `(foreach e (all '((0 . "MTEXT"))) (if (= "OLD" (field 1 e)) (entdel e))) (princ)`,
  setup: '(note 0.0 "OLD") (note 9.0 "NEW")',
  after: `(vcheck "left" '("NEW") (mapcar '(lambda (e) (field 1 e)) (all nil)))`,
};

const KEPT = {
  body: `(foreach e ${CIRCLES} (if (not (= "KEEP" (field 8 e))) (entdel e))) (princ)`,
  setup: '(ring 0.0 0.0 4.0 "A") (ring 50.0 0.0 9.0 "KEEP")',
  after: `(vcheck "left" '("KEEP") (mapcar '(lambda (e) (field 8 e)) (all nil)))`,
};

const SHALLOW = {
  body: `(foreach e (all '((0 . "MTEXT"))) (if (and (setq n (distof (field 1 e))) (< n 1.5)) (entdel e))) (princ)`,
  setup: '(note 0.0 "1.2") (note 9.0 "4.0")',
  after: `(vcheck "left" '("4.0") (mapcar '(lambda (e) (field 1 e)) (all nil)))`,
};

const ONCE = {
  body: `(foreach e (vl-remove-if '(lambda (e) (all (list '(0 . "POINT") (cons 10 (world e))))) ${CIRCLES}) (mark (world e))) (princ)`,
  setup: ROUNDED.setup,
  after: `(vcheck "marks" 2 (length (all '((0 . "POINT")))))`,
};

const RULED_ONCE = {
  ...ONCE,
  rules: [
    {
      for: "circle",
      where: "sum(distance(position, outer.center) == 0, 'point') == 0",
      adds: { type: "point", position: "center" },
    },
  ],
};

const CONVERT = {
  body: `(foreach e (all '((0 . "MTEXT"))) (if (wcmatch (field 1 e) "* L") (put 1 (strcat (itoa (* 1000 (atoi (field 1 e)))) " ml") e))) (princ)`,
  setup: '(note 0.0 "2 L")',
  after: `(vcheck "text" "2000 ml" (field 1 (car (all nil))))`,
};

const WRAPPED = {
  body: `(if (vl-catch-all-error-p (setq e (vl-catch-all-apply '(lambda () (initget 7) (setq total (getint "Posts: ") n -1)
      (repeat total (mark (list (* (setq n (1+ n)) (/ 90.0 (max 1 (1- total)))) 0.0 0.0)))))))
    (princ (vl-catch-all-error-message e))) (princ)`,
  inputs: ["4"],
  after: `(vcheck "posts" 4 (length (all nil)))`,
};

const DOUBLES = {
  body: `(setq n 0) (foreach e (reverse (all '((0 . "POINT"))))
    (if (vl-some '(lambda (q) (< (distance q (world e)) 0.005)) p) (progn (entdel e) (setq n (1+ n))) (setq p (cons (world e) p))))
    (princ (strcat "Erased " (itoa n))) (princ)`,
  setup: "(foreach p '((1 1 0) (1.002 1.001 0) (9 9 2) (9 9 2) (5 5 0)) (mark p))",
  after: '(vcheck "left" 3 (length (all nil)))',
};

const MIDDLES = {
  body: `(foreach e (all '((0 . "LINE,ARC,*POLYLINE"))) (mark (vlax-curve-getpointatdist e (/ (size e) 2)))) (princ)`,
  setup: "(outline 0 '((0 0) (40 0)))",
  after: `(vcheck "mark" '((20.0 0.0 0.0)) (mapcar 'world (all '((0 . "POINT")))))`,
};

const RAISE = {
  body: `(setq p (getreal "By: ")) (foreach e (all '((0 . "MTEXT"))) (if (and p (setq n (distof (field 1 e)))) (put 1 (rtos (+ n p) 2 3) e))) (princ)`,
  inputs: ["0.125"],
  setup: '(note 0.0 "1.2") (note 9.0 "4.3")',
  after: `(vcheck "levels" '("1.325" "4.425") (acad_strlsort (mapcar '(lambda (e) (field 1 e)) (all nil))))`,
};

const PLANT = {
  body: `(if (tblsearch "BLOCK" "TAG") (foreach e ${CIRCLES}
    (vl-catch-all-error-p (vl-catch-all-apply 'vla-insertblock (list (vla-get-modelspace (vla-get-document (object e))) (vlax-3d-point (world e)) "TAG" 1 1 1 0)))
    (entdel e))) (princ)`,
  setup: '(tag 0.0 0.0 "1") (ring 50.0 0.0 9.0 "A")',
  after: `(vcheck "inserts" 2 (length (all '((0 . "INSERT")))))`,
};

const NEAR = "(< (distance q (world e)) 0.005)";

const BEARING = {
  body: `(foreach e (all '((0 . "LINE"))) (label (field 10 e) (rtos (rem (- 450 (/ (* 180 (angle (field 10 e) (field 11 e))) pi)) 360) 2 1))) (princ)`,
  setup: `(entmake '((0 . "LINE") (10 0.0 0.0 0.0) (11 30.0 40.0 0.0)))`,
  after: `(vcheck "bearing" "36.9" (field 1 (car (all '((0 . "TEXT"))))))`,
};

const CLEAR = {
  body: `(if (setq f (car (all '((0 . "LWPOLYLINE"))))) (foreach e (all '((0 . "POINT")))
    (setq n (entmakex (list '(0 . "RAY") '(100 . "AcDbEntity") '(100 . "AcDbRay") (cons 10 (world e)) '(11 0.6 0.8 0.0))))
    (setq p (vlax-invoke (object n) 'IntersectWith (object f) 0)) (entdel n)
    (if (= 3 (rem (length p) 6)) (entdel e)))) (princ)`,
  setup: "(outline 1 '((0 0) (40 0) (40 30) (0 30))) (mark '(9 5 0)) (mark '(90 5 0))",
  after: `(vcheck "left" '((90.0 5.0 0.0)) (mapcar 'world (all '((0 . "POINT")))))`,
};

test.each([
  ["concave", CLEAR, "(= 3 (rem (length p) 6))", "(vl-every '<= '(0 0) (world e) '(40 40))", /L-shaped.*to lie inside/],
  ["turned", BEARING, "450", "90", /angle -53.1 instead of 306.9/],
  ["other-inputs", WRAPPED, "(max 1 (1- total))", "(1- total)", /1 as answer 1, it stops: divide by zero/],
  ["other-origin", DOUBLES, NEAR, "(vl-every '(lambda (a b) (= (rtos a 2 2) (rtos b 2 2))) q (world e))", /moved by/],
  ["raised", DOUBLES, "(distance q (world e))", "(distance (list (car q) (cadr q)) (world e))", /also erases/],
  [
    "frozen-layer",
    DOUBLES,
    '(reverse (all \'((0 . "POINT"))))',
    '(vl-remove-if \'(lambda (e) (not (ssget "_A"))) (reverse (all nil)))',
    /frozen/,
  ],
  [
    "bulges",
    MIDDLES,
    "(size e)",
    '(if (= "ARC" (field 0 e)) (size e) (distance (vlax-curve-getstartpoint e) (vlax-curve-getendpoint e)))',
    /arc/,
  ],
  ["other-inputs", RAISE, "(and p", "(and p (> p 0)", /"-0.125".* changes 0 of 2/],
  ["missing-blocks", PLANT, '(tblsearch "BLOCK" "TAG")', "T", /inserts nothing in their place/],
  ["other-names", SIGN, '(= "NO" (vla-get-tagstring f))', '(wcmatch (vla-get-tagstring f) "NO*")', /NO_DATE/],
  ["enter", SIGN, '(/= "" (setq p (getstring T "Name: ")))', '(setq p (getstring T "Name: "))', /empties/],
  ["other-inputs", SIGN, "f p)", "f (strcase p))", /writes "JKA"/],
  ["fractions", HOLES, "360.0", "360", /cuts off a fraction/],
  ["fractions", ROUNDED, "(+ 0.5 (field 40 e))", "(field 40 e)", /cuts off a fraction/],
  ["many", CAPPED, "(sslength p)", "(min 32767 (sslength p))", /stops at 32767/],
  ["many", CAPPED, "(sslength p)", "(min 500 (sslength p))", /501 entities.* changes 500 of 501/],
  ["other-names", CANCELLED, '(= "OLD" (field 1 e))', '(wcmatch (field 1 e) "OLD*")', /"OLD-2", it takes that/],
  ["other-names", KEPT, '(= "KEEP" (field 8 e))', '(wcmatch (field 8 e) "KEEP*")', /layer KEEP-2/],
  ["other-values", SHALLOW, "(distof (field 1 e))", "(atof (field 1 e))", /"TBC", it takes the words for the number 0/],
  ["second-run", ONCE, '(list \'(0 . "POINT") (cons 10 (world e)))', '\'((0 . "POINT"))', /one point elsewhere/],
  [
    "second-run",
    RULED_ONCE,
    '\'(0 . "POINT") (cons 10',
    '\'(0 . "POINT") \'(8 . "0") (cons 10',
    /on another layer, it breaks/,
  ],
  ["second-run", CONVERT, '"* L"', '"#*"', /converted already/],
  ["limits", LONG, "(size e)", "(distance (vlax-curve-getstartpoint e) (vlax-curve-getendpoint e))", /passes over/],
  ["many", TOTAL, "(size e)", "(atof (rtos (size e) 2 1))", /rounded each/],
  [
    "limits",
    SLIVERS,
    "(size e)",
    "(distance (vlax-curve-getstartpoint e) (vlax-curve-getendpoint e))",
    /of that length/,
  ],
])("%s finds the fault of %#", expectCaught);

test("an outline with one side too far out is no offset", async () => {
  const offsetBy = (right) =>
    verified({
      ...task({
        body: `(outline 1 '((-2 -2) (${right} -2) (${right} 32) (-2 32))) (princ)`,
        setup: "(outline 1 '((0 0) (40 0) (40 30) (0 30)))",
        after: "nil",
        rules: [{ for: "polyline", adds: { type: "polyline", offset: 2 } }],
      }),
      level: "quick",
    });
  expect((await offsetBy(42)).checks).toMatchObject([{ pass: true }]);
  expect((await offsetBy(45)).checks).toMatchObject([{ pass: false }]);
});

test("a box round an L-shaped outline is no offset", async () => {
  const result = await verified({
    ...task({
      body: "(outline 1 '((-2 -2) (42 -2) (42 32) (-2 32))) (princ)",
      setup: "(outline 1 '((0 0) (40 0) (40 10) (10 10) (10 30) (0 30)))",
      after: "nil",
      rules: [{ for: "polyline", adds: { offset: 2 } }],
    }),
    level: "quick",
  });
  expect(result.checks).toMatchObject([{ pass: false }]);
});

test("the mitred offset of an outline with small steps is an offset", async () => {
  const result = await verified({
    ...task({
      body: "(vla-offset (object (car (all nil))) 150.0) (princ)",
      setup: "(outline 1 '((0 0) (166 0) (166 -24) (316 -24) (316 0) (344 0) (344 52) (696 52) (696 360) (0 360)))",
      after: "nil",
      rules: [{ for: "polyline", adds: { offset: 150 } }],
    }),
    level: "quick",
  });
  expect(result.checks).toMatchObject([{ pass: true }]);
});

test("erasing the last run's work and drawing it afresh is not drawing twice", async () => {
  const body = `(mapcar 'entdel (all '((0 . "POINT")))) (foreach e ${CIRCLES} (mark (world e))) (princ)`;
  const result = await verified({
    ...task({ ...ONCE, body, conditions: { "second-run": "require" } }),
    only: ["second-run"],
  });
  expect(result.conditions).toContainEqual({ name: "second-run", outcome: "held", detail: "" });
});

test("a rule of one cell takes a whole line of a text file", async () => {
  const body = '(setq f (open "a.txt" "w")) (write-line "A,B" f) (close f) (princ)';
  const rules = [{ for: "circle[radius=4]", file: "a.txt", row: ["A,B"] }];
  const result = await verified({ ...task({ ...ONCE, body, after: "nil", rules }), level: "quick" });
  expect(result.checks).toMatchObject([{ pass: true }]);
});

test("rules about the picked entity fail while there is no routine", async () => {
  const rules = [{ each: "entity[layer={picked.layer}]", becomes: { color: 5 } }];
  const spec = JSON.stringify({ request: "Paint.", run: "(c:go)", inputs: [{ pick: "4,0" }], rules });
  const { checks } = task({ body: "", setup: ROUNDED.setup, after: "nil" });
  expect(await probeChecks(parseTask({ spec, main: "", checks }))).toMatchObject({
    ok: true,
    checks: [{ pass: false }],
  });
});

test("a case with nothing to count is no fixed answer", async () => {
  const result = await verified({
    ...task({
      body: `(setq n 0) (foreach e (all nil) (if (= "CIRCLE" (field 0 e)) (setq n (1+ n)))) n`,
      setup: `(mark '(0 0 0)) (if (= (v:case) "") (progn (ring 0.0 0.0 1.0 "A") (ring 9.0 0.0 1.0 "A")))`,
      after: '(vcheck "count" (if (= (v:case) "") 2 0) (v:result))',
      cases: [{ name: "none" }],
    }),
    only: ["fixed-answer"],
  });
  expect(counterexamples(result)).toEqual([]);
});

test("a routine that is silent on success gives no fixed answer", async () => {
  const result = await verified({
    ...task({
      body: '(command "_.ZOOM" "_E") (princ)',
      setup: '(ring 700.0 50.0 2.0 "A")',
      after: `(vnear "centre" '(700.0 50.0 0.0) (getvar "VIEWCTR") 0.01)`,
    }),
    only: ["fixed-answer"],
  });
  expect(counterexamples(result)).toEqual([]);
});
