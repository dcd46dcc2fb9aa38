import { expect, test } from "vitest";
import { getProp } from "../../src/drawing/objects/index.ts";
import { tagValues, withTag } from "../../src/formats/tags.ts";
import { kindsOf, newSession } from "./support.ts";

const modelProps = ({ drawing }, ...names) =>
  drawing.entities(drawing.modelSpace).map((record) => names.map((name) => getProp(drawing, record, name)));

/** A multiline from 0,0 to 10,0 with lines at y = 1 and y = -1, the first of them cut at `cuts`. */
function explodedMultiline(cuts, { styleFlags = 0, flags = 1 } = {}) {
  const session = newSession();
  const { drawing } = session;
  session.run('(command "_.MLINE" "_J" "_Z" "_S" 2 "0,0" "10,0" "")');
  const [multiline] = drawing.entities(drawing.modelSpace);
  const first = multiline.tags.findIndex(([code]) => code === 74);
  const settings = [[74, cuts.length + 1], ...[1, ...cuts].map((value) => [41, value])];
  drawing.update(multiline, withTag(multiline.tags.toSpliced(first, 3, ...settings), 71, flags));
  const style = drawing.record(tagValues(multiline.tags, 340)[0]);
  drawing.update(style, withTag(style.tags, 70, styleFlags));
  session.run('(command "_.EXPLODE" (entlast))');
  return modelProps(session, "start", "end").map((ends) => ends.map(([x, y]) => `${x},${y}`).join(" "));
}

test("an exploded multiline keeps its gaps and its square caps", () => {
  expect(explodedMultiline([2])).toEqual(["2,1 10,1", "0,-1 10,-1"]);
  expect(explodedMultiline([0, 3, 5])).toEqual(["0,1 3,1", "5,1 10,1", "0,-1 10,-1"]);
  expect(explodedMultiline([0, 3])).toEqual(["0,1 3,1", "0,-1 10,-1"]);
  expect(explodedMultiline([0], { styleFlags: 16 + 256 }).slice(2)).toEqual(["0,1 0,-1", "10,1 10,-1"]);
  expect(explodedMultiline([0], { styleFlags: 16 + 256, flags: 5 }).slice(2)).toEqual(["10,1 10,-1"]);
  expect(explodedMultiline([0], { styleFlags: 64 })).toHaveLength(3);
});

const TAGGED_INSERT = `
  (entmake '((0 . "BLOCK") (2 . "TAG") (70 . 2) (10 0 0 0)))
  (entmake '((0 . "CIRCLE") (8 . "0") (62 . 0) (10 0 0 0) (40 . 4)))
  (entmake '((0 . "ATTDEF") (8 . "0") (10 0 0 0) (11 1 0 0) (72 . 1) (74 . 2) (40 . 2) (1 . "") (2 . "N") (3 . "") (70 . 0)))
  (entmake '((0 . "ENDBLK")))
  (command "_.-LAYER" "_M" "TAGS" "" "_.-COLOR" 1 "_.-INSERT" "TAG" "10,20" 2 2 90 "A7" "_.-COLOR" "BYLAYER")
  (setvar "CLAYER" "0")`;

test("BURST turns attributes into text, and parts keep what they inherited", () => {
  const session = newSession();
  session.run(`${TAGGED_INSERT} (sssetfirst nil (ssget "_X")) (c:burst)`);
  const [circle, text, ...others] = session.drawing.entities(session.drawing.modelSpace);
  const props = (record, ...names) => [record.type, ...names.map((name) => getProp(session.drawing, record, name))];
  expect(props(circle, "layer", "color", "radius")).toEqual(["CIRCLE", "TAGS", 1, 8]);
  expect(props(text, "layer", "text", "height", "rotation", "alignment", "position")).toEqual([
    "TEXT",
    "TAGS",
    "A7",
    4,
    90,
    "MiddleCenter",
    [10, 22, 0],
  ]);
  expect([others, kindsOf(session)]).toEqual([[], []]);
});

test("BURST asks for objects, and reports one on a locked layer", () => {
  const session = newSession({ inputs: [{ select: "insert" }] });
  session.run(`${TAGGED_INSERT} (command "_.-LAYER" "_LO" "TAGS" "") (c:burst)`);
  expect([modelProps(session, "name"), kindsOf(session)]).toEqual([[["TAG"]], ["silent-failure"]]);
});

test("clearing AssociativeHatch frees a hatch from its boundary", () => {
  const session = newSession();
  session.run(`(command "_.CIRCLE" "0,0" 5 "_.-HATCH" "_S" (entlast) "" "")
    (setq hatch (vlax-ename->vla-object (entlast)) was (vla-get-associativehatch hatch))
    (vlax-put hatch 'AssociativeHatch 0)`);
  expect(session.run("(list was (vla-get-associativehatch hatch) (assoc 97 (entget (entlast))))")).toBe(
    "(:vlax-true :vlax-false (97 . 0))",
  );
});
