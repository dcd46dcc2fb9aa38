import { expect, test } from "vitest";
import { createEntity, schemaOf } from "../../../src/drawing/objects/index.ts";
import { addBlock } from "../../../src/drawing/structure/blocks.ts";
import { hatchCurves } from "../../../src/editing/hatch.ts";
import { polyline } from "../../../src/geometry/curve.ts";
import { blankDrawing } from "../../../src/storage/open.ts";
import { differingFields } from "../../../src/verify/meaning/datum.ts";
import { meaningOf } from "../../../src/verify/meaning/entity.ts";
import { AREA, CENTRES, expectCaught, NUMBERS } from "./support.ts";

test("every awkward form is stored otherwise and means the same", () => {
  const drawing = blankDrawing();
  const block = addBlock(drawing, "B");
  for (const tag of ["A", "B"]) createEntity(drawing, "attdef", { tag, position: [1, 2, 0], height: 1 }, block);
  const entities = [
    ["polyline", { points: "1,1;9,2;8,7", bulges: [0.4, 0, -0.2], closed: true }],
    ["arc", { center: "5,3", radius: 2, startAngle: 300, endAngle: 40 }],
    ["ellipse", { center: "5,3", majorAxis: "4,1", ratio: 0.5 }],
    ["text", { position: "5,3", text: "Hall %%p0", rotation: 20 }],
    ["mtext", { position: "5,3", text: "Fire exit" }],
    ["insert", { name: "B", position: "5,3", rotation: 20, attributes: { A: "1", B: "2" } }],
  ].map(([type, props]) => createEntity(drawing, type, props));
  for (const entity of [
    ...entities,
    hatchCurves(
      drawing,
      [
        polyline(
          [
            [1, 1, 0],
            [9, 2, 0],
            [8, 7, 0],
          ],
          true,
        ),
      ],
      { pattern: "SOLID" },
    ),
  ]) {
    expect(schemaOf(entity).awkward.length).toBeGreaterThan(0);
    for (const { name, ways } of schemaOf(entity).awkward) {
      const [mark, before] = [drawing.journal.mark(), meaningOf(drawing, entity)];
      const after = meaningOf(drawing, ways[0].store(drawing, entity) ?? entity);
      expect(drawing.journal.changesSince(mark).length, name).toBeGreaterThan(0);
      expect(differingFields(before, after, ways[0]), `${entity.type} ${name}`).toEqual([]);
      drawing.journal.rollback(mark);
    }
  }
});

const SHOUT = {
  body: `(foreach e (all '((0 . "MTEXT"))) (vla-put-textstring (object e) (vl-string-subst "EXIT" "exit" (vla-get-textstring (object e))))) (princ)`,
  setup: '(note 0.0 "Fire exit")',
  after: '(vcheck "text" "Fire EXIT" (field 1 (entlast)))',
};
const LISTING = {
  body: `(setq f (open "tags.csv" "w"))
    (foreach e (all '((0 . "INSERT"))) (write-line (strcat "\\"" (vl-string-subst "\\"\\"" "\\"" (vla-get-textstring (number-of e))) "\\",1") f))
    (close f)`,
  setup: '(tag 10.0 5.0 "Left")',
  after: `(vcheck "rows" '(("Left" "1")) (v:rows "tags.csv"))`,
};
const SAME_LAYER = {
  body: `(setq n (field 8 (car (entsel)))) (length (vl-remove-if-not '(lambda (e) (= n (field 8 e))) (all nil)))`,
  inputs: [{ pick: "13,20" }],
  setup: CENTRES.setup,
  after: '(vcheck "count" 2 (v:result))',
};
const SIGNED = `(lambda (e) (* (if (equal (vlax-curve-getpointatparam e 1) (list (car (vlax-curve-getpointatparam e 2)) 0 0) 1e-6) 1 -1) (vlax-curve-getarea e)))`;

test.each([
  ["old-polyline", AREA, "*POLYLINE", "LWPOLYLINE", /returns 0 instead of \d+/],
  ["linetype-generation", AREA, '(-4 . "&") ', "", /returns 0/],
  ["reversed-outline", AREA, "'vlax-curve-getarea", `'${SIGNED}`, /returns -\d+/],
  ["other-start", AREA, "'vlax-curve-getarea", `'${SIGNED}`, /returns -\d+/],
  ["mirrored-plane", CENTRES, "(world e)", "(field 10 e)", /position is -\d+/],
  ["raised", CENTRES, "(world e)", "(list (car (world e)) (cadr (world e)))", /Z 2400/],
  ["other-origin", CENTRES, "(world e)", "(mapcar 'abs (world e))", /negative coordinates/],
  [
    "dynamic-block",
    NUMBERS,
    "(vla-get-effectivename (object e))",
    "(field 2 e)",
    /does not change the attributes.NO.text/,
  ],
  ["attribute-order", NUMBERS, "(number-of e)", "(object (entnext e))", /attributes.NO.text/],
  [
    "name-case",
    NUMBERS,
    "(strcase (vla-get-effectivename (object e)))",
    "(vla-get-effectivename (object e))",
    /does not change/,
  ],
  [
    "entity-order",
    NUMBERS,
    "(< (car (world a)) (car (world b)))",
    "(< (field 5 a) (field 5 b))",
    /"T00\d" instead of "T00\d"/,
  ],
  ["long-text", SHOUT, "(vla-get-textstring (object e))", "(field 1 e)", /250 characters/],
  ["text-characters", LISTING, `"\\"\\"" "\\""`, `"" "never"`, /tags.csv has/],
  ["name-characters", SAME_LAYER, "(= n (field 8 e))", "(wcmatch (field 8 e) n)", /#7.*returns 0/],
])("%s finds a routine that its checks pass", expectCaught);
