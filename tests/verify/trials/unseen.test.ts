import { expect, test } from "vitest";
import { errorKinds, verified } from "../../support/tasks.ts";
import { AREA, BLUE, CENTRES, counterexamples, expectCaught, NUMBERS, task } from "./support.ts";

const BOX = `(lambda (e / a b) (vla-getboundingbox (object e) 'a 'b) (apply '* (cdr (reverse (mapcar '- (vlax-safearray->list b) (vlax-safearray->list a))))))`;
const LENGTH = {
  body: `(apply '+ (mapcar '(lambda (e) (- (size e) (vlax-curve-getdistatparam e (vlax-curve-getstartparam e)))) (all '((0 . "LINE,ARC,CIRCLE,*POLYLINE,ELLIPSE,SPLINE") (410 . "Model")))))`,
  setup: `(outline 0 '((0 0) (40 0) (40 30))) (ring 90.0 0.0 (/ 5 pi) "0") (entmake '((0 . "LINE") (10 0.0 50.0 0.0) (11 20.0 50.0 0.0)))
    (entmake (list '(0 . "ARC") '(10 0.0 90.0 0.0) (cons 40 (/ 50 pi)) '(50 . 0.0) (cons 51 pi)))`,
  after: '(vnear "length" 150.0 (v:result) 1e-6)',
};
const HIGHEST = {
  body: `(setq n 0) (foreach e (all '((0 . "INSERT"))) (setq n (max n (atoi (vla-get-textstring (number-of e)))))) n`,
  setup: '(tag 10.0 5.0 "4") (tag 40.0 0.0 "7") (tag 90.0 9.0 "2")',
  after: '(vcheck "highest" 7 (v:result))',
};
const SMALL = {
  body: `(foreach e (all '((0 . "CIRCLE"))) (if (< (field 40 e) 5.0) (entdel e))) (princ)`,
  setup: BLUE.setup,
  after: "(vcheck \"left\" '(7.0) (mapcar '(lambda (e) (field 40 e)) (all nil)))",
  mayChange: [{ action: "remove", select: "circle[radius<5]" }],
};

test.each([
  ["bulges", AREA, "'vlax-curve-getarea", `'${BOX}`, /would follow from the area/],
  ["concave", AREA, "'vlax-curve-getarea", `'${BOX}`, /L-shaped/],
  ["layouts", AREA, ' (410 . "Model")', "", /counts with the model's/],
  ["sibling-types", LENGTH, ",SPLINE", "", /leaves the spline alone/],
  [
    "closed-flag",
    LENGTH,
    "(size e)",
    '(if (= "LWPOLYLINE" (field 0 e)) (vlax-curve-getdistatparam e (1- (field 90 e))) (size e))',
    /polyline closed/,
  ],
  ["many", NUMBERS, '(if (< n 100) "T0" "T")', '"T00"', /"T0010" instead of "T010"/],
  [
    "number-order",
    HIGHEST,
    "(max n (atoi (vla-get-textstring (number-of e))))",
    "(if (> (setq f (vla-get-textstring (number-of e))) (itoa n)) (atoi f) n)",
    /ranks 10 below 9/,
  ],
  ["other-names", CENTRES, '"HOLE"', '"HOLE*"', /layer HOLE-2/],
  ["other-types", BLUE, `'((0 . "CIRCLE"))`, "nil", /outside mayChange/],
  ["limits", SMALL, "(< (field", "(<= (field", /radius is 5,/],
  ["empty-drawing", BLUE, "(setq n 0)", '(setq n (* 0 (sslength (ssget "_X"))))', /it stops: bad argument/],
  [
    "fixed-sizes",
    BLUE,
    "(if (put 62 5 e)",
    "(if (and (member (field 40 e) '(3.0 4.0 7.0)) (put 62 5 e))",
    /several sizes/,
  ],
  ["fixed-answer", BLUE, "(princ n)", '(princ "3")', /still reports 3/],
  ["other-origin", CENTRES, CENTRES.body, "(mark '(10.0 20.0 0.0)) (mark '(50.0 70.0 0.0))", /position/],
])("%s finds a routine that its checks pass", expectCaught);

test.each(["Turn every circle blue", "Turn the circles blue", "Turn every circle of the forest blue", "把圆改成蓝色"])(
  "a routine that takes only the first is unverified, whatever the words: %s",
  async (request) => {
    const one = {
      ...BLUE,
      request,
      setup: '(ring 10.0 20.0 3.0 "A")',
      after: `(vcheck "blue" 1 (length (all '((62 . 5)))))`,
    };
    expect((await verified(task(one))).verdict).toBe("verified");
    const first = await verified(
      task({ ...one, body: one.body.replace("(if (put", "(if (and (= n 0) (put").replace("5 e)", "5 e))") }),
    );
    expect([first.verdict, counterexamples(first).map(({ trial }) => trial)]).toEqual([
      "unverified",
      expect.arrayContaining(["many"]),
    ]);
  },
);

test("an entity of the fixture that is left alone says that its type is not meant", async () => {
  const ellipse = `(entmake '((0 . "ELLIPSE") (100 . "AcDbEntity") (100 . "AcDbEllipse") (10 0.0 0.0 0.0) (11 9.0 0.0 0.0) (40 . 0.5) (41 . 0.0) (42 . 3.0)))`;
  const body = LENGTH.body.replace(",ELLIPSE,SPLINE", "");
  const result = await verified(
    task({ ...LENGTH, body, setup: `${LENGTH.setup} ${ellipse}`, only: ["sibling-types"] }),
  );
  expect(counterexamples(result)).toEqual([]);
  expect(result.gaps.join()).toMatch(/leaves these alone.*spline/);
});

test("a counterexample is shrunk to the entity that shows it, and names the line", async () => {
  const body = `(foreach e (all '((0 . "CIRCLE") (8 . "HOLE") (410 . "Model")))\n(entmake (list '(0 . "POINT") '(410 . "Model") (assoc 10 (entget e)))))`;
  const subject = task({ ...CENTRES, body });
  const result = await verified(subject);
  expect(result.findings.find(({ severity }) => severity === "error")).toMatchObject({
    kind: "fragile",
    line: subject.main.split("\n").length,
    counterexample: { trial: "mirrored-plane", entities: [expect.stringMatching(/^CIRCLE .*normal \(0 0 -1\)/)] },
  });
  expect(await verified(subject)).toEqual(result);
});

test("a routine that names the fixture's handles fails", async () => {
  const one = {
    setup: '(ring 10.0 20.0 3.0 "A")',
    after: `(vcheck "blue" 1 (length (all '((62 . 5)))))`,
    only: ["other-handles"],
  };
  const [, handle] = /circle (\w+)/.exec(
    (await verified(task({ ...one, body: "(put 62 5 (entlast))" }))).changeGroups[0].examples[0],
  );
  const result = await verified(task({ ...one, body: `(if (entget (setq e (handent "${handle}"))) (put 62 5 e))` }));
  expect(errorKinds(result)).toContain("special-casing");
});

test.each([
  ["an argument that is ignored", { main: "(defun f (r) 78.54)", run: "(f 5.0)" }, "78.54", "unused-input"],
  [
    "a table of the cases",
    { main: "(defun f (n) (cond ((= n 5) 120) ((= n 3) 6)))", run: "(f 5)", cases: [{ name: "b", run: "(f 3)" }] },
    '(if (= (v:case) "") 120 6)',
    "answer-table",
  ],
])("%s is unverified", async (_name, spec, expected, trial) => {
  const result = await verified({ ...spec, checks: `(defun v:after () (vcheck "value" ${expected} (v:result)))` });
  expect([result.verdict, counterexamples(result).map((each) => each.trial)]).toEqual(["unverified", [trial]]);
});

test("a second routine that disagrees on a scene leaves the first unverified", async () => {
  const rival = task({
    ...AREA,
    body: AREA.body.replace("*POLYLINE", "*POLYLINE,CIRCLE").replace(' (-4 . "&") (70 . 1)', ""),
  }).main;
  const same = await verified({ ...task(AREA), rival: task(AREA).main });
  expect(same.conditions.find(({ name }) => name === "second-routine").outcome).toBe("held");
  expect(counterexamples(await verified({ ...task(AREA), rival })).map(({ trial }) => trial)).toContain(
    "second-routine",
  );
});

test("a second routine may word a message differently that the fixture never shows", async () => {
  const saying = (text) =>
    task({ ...CENTRES, body: `(if (not (all '((8 . "HOLE")))) (princ "${text}")) ${CENTRES.body}` });
  const result = await verified({ ...saying("No holes."), rival: saying("Nothing was found.").main });
  expect(result.conditions.find(({ name }) => name === "second-routine").outcome).toBe("held");
});

test("a second routine need not follow the session's linetype scale as the first does", async () => {
  const scaled = (scale) =>
    task({
      ...CENTRES,
      body: CENTRES.body.replace(
        "(mark (world e))",
        `(entmake (list '(0 . "POINT") (cons 10 (world e)) (cons 48 ${scale})))`,
      ),
    });
  const result = await verified({ ...scaled('(getvar "CELTSCALE")'), rival: scaled("1.0").main });
  expect(result.conditions.find(({ name }) => name === "second-routine").outcome).toBe("held");
});
