import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openSession } from "../../src/autocad/open-session.ts";
import { parseTarget } from "../../src/base/target.ts";
import { expandedTags } from "../../src/drawing/objects/complete.ts";
import { dictionaryEntries, extensionDictionary, isDictionary } from "../../src/drawing/structure/dictionaries.ts";
import { layoutNameOf, layouts } from "../../src/drawing/structure/layouts.ts";
import { prin1 } from "../../src/lisp/printer.ts";
import { blankDrawing, openDrawing } from "../../src/storage/open.ts";
import { lispPatch, patchBetween } from "../../src/storage/patch/patch.ts";
import { reopened } from "../drawing/support.ts";
import { hasShared, sharedPath } from "../support/files.ts";

function run(drawing, code, target = "autocad-2025") {
  const session = openSession({ drawing, target: parseTarget(target) });
  const value = session.createRuntime().evalText(code, "patch.lsp");
  return { value: prin1(value), output: session.output, session };
}

/** What a drawing shows, whatever its handles and the order of its entities. */
function contents(drawing) {
  const round = (value) =>
    typeof value === "number" ? Number(value.toFixed(7)) + 0 : Array.isArray(value) ? value.map(round) : value;
  const describe = (record) => {
    const isValue = ([code]) =>
      ![5, 102, 105, 67].includes(code) &&
      (code < 330 || code > 369) &&
      !(record.type === "BLOCK_RECORD" && [70, 280, 281].includes(code)) &&
      !(record.type === "DIMENSION" && [2, 42].includes(code));
    const owned = isDictionary(record)
      ? dictionaryEntries(drawing, record).map(([key, object]) => [key, describe(object)])
      : [];
    const extension = extensionDictionary(drawing, record);
    const tags = isDictionary(record)
      ? []
      : expandedTags(record)
          .filter(isValue)
          .map(round)
          .sort(([a], [b]) => a - b);
    const children = drawing
      .children(record)
      .filter(({ type }) => !["SEQEND", "ENDBLK"].includes(type))
      .map(describe);
    return JSON.stringify([
      record.type,
      tags,
      owned,
      extension && describe(extension),
      record.type === "POLYLINE" ? children : children.sort(),
    ]).replaceAll("\\", "");
  };
  const entries = ["LAYER", "STYLE", "LTYPE", "APPID", "BLOCK_RECORD"].flatMap((table) => drawing.tableEntries(table));
  return [
    ...drawing.entities().map((entity) => `${layoutNameOf(drawing, entity)} ${describe(entity)}`),
    ...entries.filter(({ name }) => !name.startsWith("*")).map(describe),
    ...dictionaryEntries(drawing, drawing.rootDictionary)
      .filter(([key]) => !key.startsWith("ACAD_"))
      .map(([key, object]) => key + describe(object)),
    ...layouts(drawing).map(({ name }) => name),
    ...["LTSCALE", "CLAYER", "CECOLOR"].map((name) => name + drawing.variables.get(name)),
  ].sort();
}

const SAMPLE = `
  (command "_.-LAYER" "_New" "WALL,OLD,FIXED" "")
  (command "_.LINE" "0,0" "10,0" "") (command "_.CIRCLE" "5,5" 2) (command "_.PLINE" "0,0" "4,0" "_A" "4,4" "")
  (command "_.3DPOLY" "0,0,0" "1,1,1" "2,0,3" "")
  (entmake '((0 . "TEXT") (8 . "FIXED") (10 1 1 0) (40 . 2.5) (1 . "客厅")))
  (entmake '((0 . "MTEXT") (100 . "AcDbEntity") (100 . "AcDbMText") (10 1 9 0) (40 . 2.5) (1 . "note")))
  (entmake '((0 . "BLOCK") (2 . "TAG") (70 . 2) (10 0 0 0))) (entmake '((0 . "CIRCLE") (10 0 0 0) (40 . 1.0)))
  (entmake '((0 . "ATTDEF") (10 0 0 0) (40 . 1.0) (1 . "") (2 . "NO") (3 . "No") (70 . 0))) (entmake '((0 . "ENDBLK")))
  (command "_.-INSERT" "TAG" "3,3" 1 1 0 "7")
  (command "_.-LAYER" "_Lock" "FIXED" "")`;

const EDITS = [
  `(command "_.ARC" "0,0" "3,N" "9,0")`,
  `(command "_.MOVE" (pick N) "" "0,0" "N.1,0.3")`,
  `(command "_.ROTATE" (pick N) "" "1,1" 33)`,
  `(command "_.COPY" (pick N) "" "0,0" "N,7")`,
  `(command "_.ERASE" (pick N) "")`,
  `(command "_.CHPROP" (pick N) "" "_Color" (nth (rem N 3) '("1" "BYLAYER" "5")) "")`,
  `(entmake '((0 . "TEXT") (8 . "墙N") (10 N 1 0) (40 . 2.5) (1 . "卧室 \\"N\\" \\\\ ;(")))`,
  `(entmod (append (entget (pick N)) '((8 . "WALL") (420 . 65280))))`,
  `(regapp "APP") (entmod (append (entget (pick N)) '((-3 ("APP" (1000 . "编号N") (1040 . N.5))))))`,
  `(command "_.-LAYER" "_Color" (1+ N) "WALL" "")`,
  `(if (tblsearch "LAYER" "OLD") (command "_.-PURGE" "_LA" "OLD" "_N"))`,
  `(if (tblsearch "LAYER" "OLD") (command "_.-RENAME" "_LA" "OLD" "旧"))`,
  `(command "_.-LAYER" "_Unlock" "FIXED" "") (if (setq s (ssget "_X" '((8 . "FIXED")))) (command "_.MOVE" s "" "0,0" "1,N")) (command "_.-LAYER" "_Lock" "FIXED" "")`,
  `(command "_.-INSERT" "TAG" "N,9" 2 2 0 "甲")`,
  `(entmake '((0 . "BLOCK") (2 . "BN") (70 . 0) (10 0 0 0))) (entmake '((0 . "POINT") (10 N 0 0))) (entmake '((0 . "ENDBLK"))) (entmake '((0 . "INSERT") (2 . "BN") (10 1 1 0)))`,
  `(command "_.DIMLINEAR" "0,0" "1N,0" "5,5")`,
  `(command "_.RECTANG" "20,20" "3N,30") (command "_.-HATCH" "_P" "ANSI31" 1 0 "_S" (entlast) "" "")`,
  `(command "_.SPLINE" "0,0" "N,5" "20,1" "" "" "")`,
  `(if (setq s (ssget "_X" '((0 . "MTEXT")))) (progn (setq e (entget (ssname s 0)) v "") (repeat (* N 20) (setq v (strcat v "长a"))) (entmod (append (vl-remove-if '(lambda (g) (member (car g) '(1 3))) e) (list (cons 3 (substr v 1 250)) (cons 1 (substr v 251)))))))`,
  `(dictremove (namedobjdict) "K") (dictadd (namedobjdict) "K" (entmakex '((0 . "XRECORD") (100 . "AcDbXrecord") (1 . "值") (90 . N))))`,
  `(if (not (member "图N" (layoutlist))) (command "_.-LAYOUT" "_New" "图N")) (entmake '((0 . "CIRCLE") (410 . "图N") (10 0 0 0) (40 . 3.0)))`,
  `(setvar "LTSCALE" N.5) (setvar "CLAYER" "WALL") (setvar "CECOLOR" "3")`,
];
const PICK = `(defun pick (n / s) (setq s (ssget "_X" '((410 . "Model") (8 . "~FIXED")))) (ssname s (rem n (sslength s))))`;

function sample(version = "AC1018") {
  const drawing = blankDrawing(version);
  drawing.variables.set("DWGCODEPAGE", "ANSI_936");
  run(drawing, SAMPLE);
  return reopened(drawing);
}

/** Edits the drawing, and gives the patch and what it should lead to. The drawing is left as it was. */
function patchFor(drawing, code) {
  const mark = drawing.journal.mark();
  run(drawing, PICK + code);
  const result = { ...lispPatch(drawing, drawing.journal.changesSince(mark)), expected: contents(drawing) };
  drawing.journal.rollback(mark);
  return result;
}

const numbered = (edit, number) => edit.replace(/(?<![A-Z_]|"_)N(?![A-Za-z])|(?<=B)N/g, number);

test.each(["autocad-2014", "autocad-2025"])(
  "every kind of edit is reproduced on %s, with Chinese text in a 2004 drawing",
  (target) => {
    const drawing = sample();
    const { text, inexpressible, expected } = patchFor(drawing, EDITS.map(numbered).join("\n"));
    expect(inexpressible).toEqual([]);
    expect(text).toMatch(/^(\([ -~]*\)\r\n)+$/);
    expect(run(drawing, text, target).output).toContain("the patch is applied");
    expect(contents(reopened(drawing))).toEqual(expected);
  },
);

test("applying a patch reproduces the edited drawing", () => {
  const drawing = sample();
  const property = fc.property(fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.nat(9)), { maxLength: 6 }), (edits) => {
    drawing.journal.rollback(drawing.journal.opening);
    const { text, inexpressible, expected } = patchFor(
      drawing,
      edits.map(([edit, number]) => numbered(edit, number)).join("\n"),
    );
    expect(inexpressible).toEqual([]);
    expect(run(drawing, text).output).toContain("the patch is applied");
    expect(contents(drawing)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: process.env.CADPROOF_TEST_ALL ? 1500 : 25 });
});

test("a new entity does not take the program's current colour", () => {
  const drawing = sample();
  const { text } = patchFor(drawing, `(command "_.CIRCLE" "0,0" 1)`);
  const code = `(setvar "CECOLOR" "3") ${text} (list (car *cp:result*) (assoc 62 (entget (entlast))))`;
  expect(run(drawing, code).value).toBe("(T nil)");
});

test("one U undoes a whole patch", () => {
  const drawing = sample();
  const before = contents(drawing);
  run(drawing, `${patchFor(drawing, EDITS.slice(0, 8).map(numbered).join("\n")).text}(command "_.U")`);
  expect(contents(drawing)).toEqual(before);
});

test.each([
  ["the entity has moved", `(command "_.MOVE" (entnext) "" "0,0" "0.001,0")`, /group 10 of LINE/],
  ["the entity has got a colour", `(command "_.CHPROP" (entnext) "" "_Color" 2 "")`, /group 62 of LINE/],
  ["another entity was drawn", `(command "_.POINT" "1,1")`, /it has 8 entities, not 7/],
])("a patch refuses a drawing in which %s", (_name, interference, reason) => {
  const drawing = sample();
  const { text } = patchFor(drawing, `(command "_.CIRCLE" "0,0" 1) (entdel (entnext))`);
  run(drawing, interference);
  const before = contents(drawing);
  expect(run(drawing, text).output).toMatch(reason);
  expect(contents(drawing)).toEqual(before);
});

test("a change that does not take is noticed, and the others are undone", () => {
  const drawing = sample();
  const before = contents(drawing);
  const { text } = patchFor(drawing, `(command "_.CIRCLE" "0,0" 1) (command "_.MOVE" (entnext) "" "0,0" "5,5")`);
  expect(run(drawing, `(defun entmod (data) data)${text}`).output).toMatch(/a change did not take: group 10 of LINE/);
  expect(contents(drawing)).toEqual(before);
});

test("what AutoLISP cannot do is named", () => {
  const { inexpressible } = patchFor(sample(), `(setvar "CTAB" "Layout1") (command "_.MVIEW" "10,10" "90,90")`);
  expect(inexpressible).toEqual([expect.stringMatching(/^viewport \w+: AutoLISP cannot make one/)]);
});

test("two files give the patch between them", () => {
  const before = sample();
  const after = reopened(before);
  run(after, PICK + EDITS.slice(0, 16).map(numbered).join("\n"));
  run(before, patchBetween(before, reopened(after)).text);
  expect(contents(before)).toEqual(contents(after));
});

describe.skipIf(!hasShared)("real drawings", () => {
  test.each([
    ["acadsharp/sample_AC1018.dwg", "acadsharp/sample_AC1018_ascii.dxf"],
    ["acadsharp/sample_AC1032.dwg", "acadsharp/sample_AC1032_ascii.dxf"],
    ...(process.env.CADPROOF_TEST_ALL ? [["skymakerolof/floorplan.dxf", "skymakerolof/floorplan.dxf"]] : []),
  ])("a patch made on %s applies to what AutoCAD wrote of it", async (source, twin) => {
    const [drawing, target] = await Promise.all(
      [source, twin].map((name) => openDrawing(sharedPath("drawings", name))),
    );
    const all = `(ssget "_X" '((410 . "Model")))`;
    const { text, inexpressible } = patchFor(
      drawing,
      `(command "_.-LAYER" "_New" "墙" "") (command "_.CHPROP" ${all} "" "_LAyer" "墙" "")`,
    );
    expect(inexpressible).toEqual([]);
    expect(run(target, text).output).toContain("the patch is applied");
    expect(run(target, `(sslength (ssget "_X" '((8 . "墙"))))`).value).toBe(
      run(drawing, `(sslength (ssget "_X" '((410 . "Model") (8 . "~*Lock*"))))`).value,
    );
  });
});
