// Faults that show only on a variant of the fixture: judged by rules, or by what the fixture shows.
import { describe, expect, test } from "vitest";
import { errorKinds, verified } from "../../support/tasks.ts";
import { counterexamples, expectCaught, task } from "./support.ts";

const CIRCLES = `(all '((0 . "CIRCLE")))`;

const LARGE = {
  body: `(foreach e ${CIRCLES} (if (>= (field 40 e) 10) (put 62 5 e))) (princ)`,
  setup: '(ring 0.0 0.0 4.0 "A") (ring 90.0 0.0 25.0 "A") (ring 200.0 0.0 40.0 "A")',
  after: "nil",
  rules: [{ each: "circle", where: "radius >= 10", becomes: { color: 5 } }],
};

const PREFIX = {
  body: `(foreach e (all '((0 . "INSERT"))) (setq f (number-of e))
    (if (and f (/= "" (setq p (vla-get-textstring f))) (/= "L-" (substr p 1 2))) (vla-put-textstring f (strcat "L-" p)))) (princ)`,
  setup: '(tag 0.0 0.0 "7") (tag 50.0 0.0 "L-8")',
  after: "nil",
  rules: [
    {
      each: "insert",
      where: "attributes.NO && !startsWith(attributes.NO, 'L-')",
      becomes: { "attributes.NO": "L-{attributes.NO}" },
    },
  ],
};

const GROW = {
  body: `(initget 1) (setq p (getreal "By: ")) (foreach e ${CIRCLES} (put 40 (+ (field 40 e) p) e)) (princ)`,
  inputs: ["2"],
  setup: '(ring 0.0 0.0 4.0 "A") (ring 90.0 0.0 25.0 "A")',
  after: `(vcheck "radii" '(6.0 27.0) (vl-sort (mapcar '(lambda (e) (field 40 e)) ${CIRCLES}) '<))`,
};
const RULED_GROW = {
  ...GROW,
  rules: [
    { each: "circle", becomes: { radius: "radius + input1" } },
    { answer: 1, accepts: [-0.5] },
  ],
};

const NEAREST = {
  body: `(foreach e (all '((0 . "INSERT"))) (setq p (world e))
    (if (setq f (car (vl-sort (mapcar 'world ${CIRCLES}) '(lambda (a b) (< (distance a p) (distance b p))))))
      (entmake (list '(0 . "LINE") '(410 . "Model") (cons 10 p) (cons 11 f))))) (princ)`,
  setup: '(tag 10.0 5.0 "1") (ring 0.0 0.0 1.0 "A") (ring 90.0 70.0 1.0 "A")',
  after: "nil",
  rules: [
    {
      for: "insert",
      where: "count('circle') > 0",
      adds: { type: "line", length: "min(distance(position, outer.position), 'circle')" },
    },
  ],
};

const LOCKED_TOO = {
  body: `(vlax-for f (vla-get-layers (vla-get-activedocument (vlax-get-acad-object)))
      (if (= :vlax-true (vla-get-lock f)) (progn (vla-put-lock f :vlax-false) (setq p (cons f p)))))
    (foreach e ${CIRCLES} (if (not (put 62 5 e)) (princ "Skipped one.")))
    (foreach f p (vla-put-lock f :vlax-true)) (princ)`,
  setup: '(ring 0.0 0.0 4.0 "A")',
  after: "nil",
  rules: [{ each: "circle", becomes: { color: 5 } }],
  conditions: { "locked-layer": "require" },
};

const BY_LAYER = {
  body: `(foreach e ${CIRCLES} (setq p (strcase (field 8 e)) total (cons p total)))
    (foreach p (acad_strlsort total) (if (/= p f) (princ (strcat "\\n" p ": " (itoa (length (vl-remove-if-not '(lambda (q) (= q p)) total)))))) (setq f p)) (princ)`,
  setup: '(ring 0.0 0.0 4.0 "A") (ring 20.0 0.0 4.0 "A")',
  after: "nil",
  rules: [{ for: "circle", groupBy: "upper(layer)", lines: "{upper(layer)}: {count(group)}" }],
};

describe("with rules", () => {
  test.each([
    ["limits", LARGE, ">=", ">", /radius is 10, it breaks/],
    ["other-values", PREFIX, '(/= "" (setq p (vla-get-textstring f)))', "(setq p (vla-get-textstring f))", /says ""/],
    ["other-values", PREFIX, '(/= "L-" (substr p 1 2))', '(not (wcmatch p "*L-*"))', /says "7L-"/],
    ["other-inputs", RULED_GROW, "(initget 1)", "(initget 5)", /refuses "-0.5"/],
    [
      "generated",
      NEAREST,
      "(distance a p) (distance b p)",
      "(abs (- (car a) (car p))) (abs (- (car b) (car p)))",
      /should add/,
    ],
    ["locked-layer", LOCKED_TOO, "(vla-put-lock f :vlax-false)", "", /layer A locked, it breaks rule 1/],
    [
      "other-names",
      BY_LAYER,
      "(setq f p)) (princ)",
      '(setq f p)) (if (/= f "A") (princ "\\nA: 0")) (princ)',
      /printed line "A: 0"/,
    ],
  ])("%s finds the fault of %#", expectCaught);

  test("an open subject excuses only what is drawn nearest to it", async () => {
    const rules = [
      { for: "circle[radius<10]", adds: { type: "point", position: "center" } },
      { for: "circle[radius>=10]", open: true },
    ];
    const marking = (more) =>
      verified({
        ...task({ ...LARGE, rules, body: `(foreach e ${CIRCLES} (mark (world e))) ${more} (princ)` }),
        level: "quick",
      });
    expect((await marking("")).checks.filter(({ pass }) => !pass)).toEqual([]);
    expect((await marking("(mark '(1 1 0))")).verdict).toBe("failed");
  });

  test("accepted answers are tried at level quick too, and must be among the task's", async () => {
    const refusing = { ...RULED_GROW, body: GROW.body.replace("(initget 1)", "(initget 5)") };
    expect((await verified({ ...task(refusing), level: "quick" })).verdict).toBe("failed");
    await expect(verified(task({ ...GROW, rules: [{ answer: 2, accepts: 1 }] }))).rejects.toThrow(/no answer 2/);
    const grouped = [{ each: "circle", groupBy: "layer", removed: true }];
    await expect(verified(task({ ...GROW, rules: grouped }))).rejects.toThrow(/groupBy cannot/);
  });

  test("a change to height codes is a change of height", async () => {
    const changing = (text) =>
      verified({
        ...task({
          body: `(put 1 "${text}" (car (all nil))) (princ)`,
          setup: '(note 0.0 "{\\\\H2;A}")',
          after: '(vcheck "height" 3.0 (v:prop (car (all nil)) "height"))',
          mayChange: [{ action: "modify", select: "mtext", props: ["height"] }],
        }),
        level: "quick",
      });
    expect(errorKinds(await changing("{\\\\H3;A}"))).not.toContain("out-of-scope");
    expect(errorKinds(await changing("{\\\\H3;B}"))).toContain("out-of-scope");
  });

  test("a subject that is left open may change or stay, whatever another rule says", async () => {
    const rules = [...LARGE.rules, { each: "circle", where: "radius == 10", open: true }];
    for (const operator of [">", ">="]) {
      const result = await verified({
        ...task({ ...LARGE, body: LARGE.body.replace(">=", operator), rules }),
        only: ["limits"],
      });
      expect(counterexamples(result)).toEqual([]);
    }
  });
});

const WIDEN = {
  body: `(foreach e (all '((0 . "LWPOLYLINE"))) (vla-put-constantwidth (object e) 50.0)) (princ)`,
  setup: "(outline 0 '((0 0) (900 0))) (outline 0 '((0 500) (400 500)))",
  after: `(vcheck "widths" 2 (length (all '((43 . 50.0)))))`,
};

const DOUBLE = {
  body: `(foreach e ${CIRCLES} (put 40 (* 2 (field 40 e)) e)) (princ)`,
  setup: '(ring 0.0 0.0 4.0 "A") (ring 90.0 0.0 4.0 "A")',
  after: `(vcheck "radii" 2 (length (all '((40 . 8.0)))))`,
};

const MARK = {
  body: `(foreach e (all '((0 . "MTEXT"))) (vla-put-textstring (object e) (strcat (vla-get-textstring (object e)) " (TYP)"))) (princ)`,
  setup: '(note 0.0 "WELD")',
  after: `(vcheck "text" "WELD (TYP)" (field 1 (car (all nil))))`,
};

const CENTRE = {
  body: `(foreach e (all '((0 . "CIRCLE") (410 . "Model"))) (mark (world e))) (princ)`,
  setup: '(ring 10.0 20.0 3.0 "A")',
  after: `(vcheck "marks" '((10.0 20.0 0.0)) (mapcar 'world (all '((0 . "POINT")))))`,
};

const FONT = {
  body: `(vlax-for f (vla-get-textstyles (vla-get-activedocument (vlax-get-acad-object)))
    (if (= "OLD.SHX" (strcase (vla-get-fontfile f))) (vla-put-fontfile f "new.shx"))) (princ)`,
  setup: `(entmake '((0 . "STYLE") (100 . "AcDbSymbolTableRecord") (100 . "AcDbTextStyleTableRecord") (2 . "NOTE") (70 . 0) (3 . "old.shx")))`,
  after: `(vcheck "font" "new.shx" (cdr (assoc 3 (tblsearch "STYLE" "NOTE"))))`,
};

const LOCK = {
  body: `(vlax-for f (vla-get-layouts (vla-get-activedocument (vlax-get-acad-object)))
    (vlax-for e (vla-get-block f)
      (if (and (= "AcDbViewport" (vla-get-objectname e)) (/= 1 (field 69 (vlax-vla-object->ename e)))) (vla-put-displaylocked e :vlax-true)))) (princ)`,
  setup: `(setvar "CTAB" "Layout1")
    (setq view (vla-addpviewport (vla-get-paperspace (vla-get-activedocument (vlax-get-acad-object))) (vlax-3d-point 90 50 0) 90.0 70.0))`,
  after: '(vcheck "locked" :vlax-true (vla-get-displaylocked view))',
};

const IMPORT = {
  body: `(setq f (open "levels.txt" "r")) (while (setq p (read-line f)) (if (setq n (distof p)) (mark (list n 0.0 0.0)))) (close f) (princ)`,
  setup: '(setq f (open "levels.txt" "w")) (write-line "1" f) (write-line "2" f) (close f)',
  after: `(vcheck "points" '(1.0 2.0) (vl-sort (mapcar '(lambda (e) (car (world e))) (all nil)) '<))`,
};

const PLACE = {
  body: `(if (tblsearch "BLOCK" "TAG")
    (vla-insertblock (vla-get-modelspace (vla-get-activedocument (vlax-get-acad-object))) (vlax-3d-point 5 5 0) "TAG" 1 1 1 0)
    (princ "No block.")) (princ)`,
  setup: '(tag 0.0 0.0 "1")',
  after: `(vcheck "inserts" 1 (length (all '((10 5.0 5.0 0.0)))))`,
};

const CLASSIFY = {
  body: `(foreach e (all '((0 . "MTEXT"))) (if (setq n (distof (field 1 e))) (put 1 (if (< n 7.5) "LOW" "HIGH") e))) (princ)`,
  setup: '(note 0.0 "4") (note 9.0 "9")',
  after: `(vcheck "classes" '("HIGH" "LOW") (acad_strlsort (mapcar '(lambda (e) (field 1 e)) (all nil))))`,
};

const SET_WIDTH = {
  ...WIDEN,
  body: `(initget 5) (setq p (getreal "Width: ")) ${WIDEN.body.replace("50.0", "p")}`,
  inputs: ["50"],
};

const CLASH = {
  body: `(if (setq p (car (entsel))) (foreach e ${CIRCLES}
    (if (and (not (equal e p)) (vlax-invoke (object e) 'IntersectWith (object p) 0)) (put 62 1 e)))) (princ)`,
  inputs: [{ pick: "40,0" }],
  setup: `(outline 0 '((0 0) (90 0))) (ring 10.0 1.0 3.0 "A") (ring 10.0 50.0 3.0 "A")`,
  after: `(vcheck "red" '((10.0 1.0 0.0)) (mapcar 'world (all '((62 . 1)))))`,
};

describe("without rules", () => {
  test("a routine that takes what crosses a picked entity is not doubted for copies that lie elsewhere", async () => {
    expect(counterexamples(await verified({ ...task(CLASH), only: ["many", "limits"] }))).toEqual([]);
  });

  test.each([
    ["file-forms", IMPORT, "(list n 0.0", "(list (abs n) 0.0", /lacks -7319/],
    ["number-order", CLASSIFY, "(< n 7.5)", '(< (field 1 e) "7.5")', /ranks 10 below 9/],
    ["other-values", CLASSIFY, "distof", "atof", /for the number 0/],
    ["other-inputs", SET_WIDTH, "(object e) p", "(object e) (fix p)", /loses its decimals/],
    [
      "limits",
      WIDEN,
      "(vla-put-constantwidth (object e) 50.0)",
      "(if (< (field 43 e) 50) (vla-put-constantwidth (object e) 50.0))",
      /passes over/,
    ],
    ["many", DOUBLE, "(field 40 e)", "(cond (p) ((setq p (field 40 e))))", /beside one of the fixture's/],
    ["other-inputs", GROW, "getreal", "getint", /only whole numbers/],
    [
      "other-values",
      MARK,
      "(strcat (vla-get-textstring (object e))",
      "(strcat (strcase (vla-get-textstring (object e)))",
      /SEE NOTE/,
    ],
    ["sibling-types", CENTRE, '"CIRCLE"', '"CIRCLE,ARC"', /as if it were closed/],
    [
      "other-names",
      FONT,
      '(= "OLD.SHX" (strcase (vla-get-fontfile f)))',
      '(= "old.shx" (vla-get-fontfile f))',
      /OLD.SHX/,
    ],
    [
      "other-names",
      FONT,
      '(= "OLD.SHX" (strcase (vla-get-fontfile f)))',
      '(wcmatch (strcase (vla-get-fontfile f)) "*OLD.SHX")',
      /Xold.shx/,
    ],
    ["layouts", LOCK, "(vla-get-block f)", "(vla-get-paperspace (vla-get-document f))", /second layout/],
    [
      "second-run",
      LOCK,
      "e :vlax-true",
      "e (if (= :vlax-true (vla-get-displaylocked e)) :vlax-false :vlax-true)",
      /back/,
    ],
    [
      "file-forms",
      IMPORT,
      "(setq p (read-line f))",
      '(and (setq p (read-line f)) (/= p ""))',
      /empty line in the middle/,
    ],
    ["missing-blocks", PLACE, '(tblsearch "BLOCK" "TAG")', "T", /no block TAG/],
  ])("%s finds the fault of %#", expectCaught);
});
