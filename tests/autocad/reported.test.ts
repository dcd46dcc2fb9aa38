import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readDrawing } from "../../src/storage/open.ts";
import { encodeDrawing } from "../../src/storage/save.ts";
import { hasShared, sharedPath } from "../support/files.ts";
import { newSession } from "./support.ts";

function outcome(expr) {
  const session = newSession();
  session.run('(setvar "DIMZIN" 0) (setvar "LUPREC" 4)');
  try {
    return { prin1: session.run(expr) };
  } catch (error) {
    return { error: error.message };
  }
}

test.skipIf(!hasShared)("the engine agrees with 95% of what users report of AutoCAD", () => {
  const rows = readFileSync(sharedPath("autolisp", "reported.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const wrong = rows.filter((row) => {
    const { prin1, error } = outcome(row.expr);
    return prin1 !== row.prin1 || error !== row.error;
  });
  expect(wrong.length, wrong.map(({ topic }) => topic).join(" ")).toBeLessThanOrEqual(0.05 * rows.length);
});

const POLYLINE = `(entmake '((0 . "POLYLINE"))) (entmake '((0 . "VERTEX") (10 0 0 0))) (entmake '((0 . "SEQEND")))`;
const SHARED = `(defun made (key) (dictadd (namedobjdict) key (entmakex '((0 . "DICTIONARY") (100 . "AcDbDictionary")))))
  (setq a (made "A") b (made "B") x (dictadd a "k" (entmakex '((0 . "XRECORD") (100 . "AcDbXrecord") (1 . "v")))))`;
const LINETYPE = `(setq e (entmakex '((0 . "LTYPE") (100 . "AcDbSymbolTableRecord") (100 . "AcDbLinetypeTableRecord")
  (2 . "L") (70 . 0) (73 . 2) (40 . 6.0) (49 . 4.0) (74 . 0) (49 . -2.0) (74 . 0))))`;
const OFF_SCREEN = `(entmake '((0 . "CIRCLE") (10 900 900 0) (40 . 1))) (command "_.ZOOM" "_W" "0,0" "10,10")`;
const crossing = (z) =>
  `(command "_.LINE" "0,5,3" "10,5,3" "" "_.LINE" "5,0,${z}" "5,10,${z}" "" "_.ZOOM" "_W" "0,0" "12,12")`;

// The rows on SEQEND, dictadd, LTYPE and windows follow the AutoCAD 2021 recordings of nguyenthanguth/GeometryHelper.
test.each(
  [
    ["a polyline's SEQEND is refused", `${POLYLINE} (entmod (entget (entnext (entnext (entlast)))))`, "nil"],
    [
      "a second dictionary leaves the owner",
      `${SHARED} (list (eq x (dictadd b "k" x)) (eq a (cdr (assoc 330 (member '(102 . "}") (entget x))))))`,
      "(T T)",
    ],
    ["DIMBLK makes its block", `(setvar "DIMBLK" "_DOT") (cdr (assoc 0 (tblsearch "BLOCK" "_Dot")))`, '"BLOCK"'],
    [
      "a hatch has its origin",
      `(command "_.RECTANG" "0,0" "9,9" "_.-HATCH" "6,4" "") (assoc -3 (entget (entlast) '("ACAD")))`,
      '(-3 ("ACAD" (1010 0.0 0.0 0.0)))',
    ],
    [
      "a linetype keeps a given length",
      `${LINETYPE} (entmod (append (entget e) '((40 . 8.0)))) (assoc 40 (entget e))`,
      "(40 . 8.0)",
    ],
    [
      "a command's window ends at the view",
      `${OFF_SCREEN} (command "_.ERASE" "_W" "890,890" "910,910" "") (not (entlast))`,
      "nil",
    ],
    [
      "a command's fence does not",
      `${OFF_SCREEN} (command "_.ERASE" "_F" "890,900" "910,900" "" "") (not (entlast))`,
      "T",
    ],
    ["an intersection above the pick is found", `${crossing(3)} (osnap '(5 5 0) "_int")`, "(5.0 5.0 3.0)"],
    ["osnap outside the view is a guess", `${OFF_SCREEN} (osnap '(901 900) "_cen")`, "nil", /outside the view/],
    [
      "a pick outside the view is a guess",
      `${OFF_SCREEN} (command "_.ERASE" "901,900" "") (entlast)`,
      "nil",
      /outside the view/,
    ],
    [
      "lines at two heights meet only apparently",
      `${crossing(1)} (list (osnap '(5 5 0) "_int") (mapcar '+ '(0 0) (osnap '(5 5 0) "_app")))`,
      "(nil (5.0 5.0))",
      /apparent/,
    ],
    [
      "so do a line and a circle",
      `${crossing(1)} (command "_.CIRCLE" "0,5" 2) (mapcar '+ '(0 0) (osnap '(2 5 0) "_app"))`,
      "(2.0 5.0)",
      /apparent/,
    ],
  ].map(([name, code, printed, guess = /^$/]) => [name, code, printed, guess]),
)("%s", (_, code, printed, guess) => {
  const session = newSession();
  expect([session.run(code), [...session.runtime.guessed].join()]).toEqual([printed, expect.stringMatching(guess)]);
});

test.each([
  [`${SHARED} (dictadd a "up" (namedobjdict))`, /dictadd of a dictionary/],
  [
    `(vl-load-com) (command "_.MLINE" "1,1" "2,2" "") (vl-catch-all-apply 'vla-TransformBy
      (list (vlax-ename->vla-object (entlast)) (vlax-tmatrix '((3 0 0 0) (0 1 0 0) (0 0 1 0) (0 0 0 1)))))`,
    /transform of an MLINE/,
  ],
])("what AutoCAD takes and the engine cannot do is unsupported: %#", (code, words) => {
  expect(() => newSession().run(code)).toThrow(words);
});

test.each(
  ["dxf", "dwg"].flatMap((format) => [
    [format, '(dictadd b "k" x)', '("v" "v")'],
    [format, '(dictadd b "k" x) (dictremove a "k")', '(nil "v")'],
    [format, '(dictadd b "j" x) (dictrename b "j" "k") (dictremove b "k")', '("v" nil)'],
    [format, '(dictadd a "j" x) (dictremove a "j")', '("v" nil)'],
  ]),
)("an object with two entries is saved while one is left: %s %s", async (format, code, values) => {
  const session = newSession();
  session.run(`${SHARED} ${code}`);
  const { bytes } = await encodeDrawing(session.drawing, format);
  const again = newSession({ drawing: await readDrawing(bytes, `a.${format}`) });
  const valueIn = (key) => `(cdr (assoc 1 (dictsearch (cdr (assoc -1 (dictsearch (namedobjdict) "${key}"))) "k")))`;
  expect(again.run(`(list ${valueIn("A")} ${valueIn("B")})`)).toBe(values);
});

test("an arrowhead that is put back keeps its stored spelling", () => {
  const session = newSession();
  session.drawing.variables.set("DIMBLK", "ARCHTICK");
  session.run('(setq old (getvar "DIMBLK")) (setvar "DIMBLK" "_DOT") (setvar "DIMBLK" old)');
  expect(session.drawing.variables.get("DIMBLK")).toBe("ARCHTICK");
});
