import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { isListed, namedChanges } from "../../src/drawing/diff/changes.ts";
import { Comparison } from "../../src/drawing/diff/drawings.ts";
import { addDimension } from "../../src/drawing/dimensions/dimension.ts";
import { createEntity, expandedTags, setProps, withField } from "../../src/drawing/objects/index.ts";
import { addBlock } from "../../src/drawing/structure/blocks.ts";
import {
  addToDictionary,
  ensureExtensionDictionary,
  removeDictionaryEntry,
} from "../../src/drawing/structure/dictionaries.ts";
import { reorder } from "../../src/drawing/structure/draw-order.ts";
import { activateLayout, addLayout, layoutNamed, removeLayout } from "../../src/drawing/structure/layouts.ts";
import { withXdata } from "../../src/formats/tags.ts";
import { blankDrawing, openDrawing } from "../../src/storage/open.ts";
import { solidShapes } from "../../src/storage/solids.ts";
import { newSession } from "../autocad/support.ts";
import { drawingOf } from "../render/drawings.ts";
import { folderWith, hasShared, sharedPath } from "../support/files.ts";

const DATA = [
  [100, "AcDbXrecord"],
  [1, "a"],
  [70, 1],
];

function scene() {
  const drawing = blankDrawing();
  const block = addBlock(drawing, "B");
  return {
    drawing,
    inner: createEntity(drawing, "attdef", { tag: "NO", position: "0,0", text: "1" }, block),
    line: createEntity(drawing, "line", { start: "0,0", end: "1,0", layer: "A" }),
    room: createEntity(drawing, "polyline", { points: "0,0;1,0;1,1" }),
    pipe: createEntity(drawing, "polyline3d", { points: "0,0,0;1,1,1" }),
    insert: createEntity(drawing, "insert", { name: "B", position: "0,0" }),
    data: addToDictionary(drawing, drawing.rootDictionary, "KEY", "XRECORD", DATA),
  };
}

function changesOf(edit) {
  const made = scene();
  const mark = made.drawing.journal.mark();
  edit(made);
  return { ...made, mark, changes: namedChanges(made.drawing, mark) };
}

const brief = ({ action, type, props }) =>
  action === "modify" ? `${type}:${props.map(({ name }) => name)}` : `${action} ${type}`;

describe("named changes", () => {
  it.each([
    ["a colour", ({ drawing, line }) => setProps(drawing, line, { color: "#102030" }), "line:color"],
    [
      "a default value",
      ({ drawing, line }) => drawing.update(line, [...line.tags, [62, 256], [6, "BYLAYER"], [39, 0]]),
      "",
    ],
    ["spelled-out vertices", ({ drawing, room }) => drawing.update(room, expandedTags(room)), ""],
    ["a group with no name", ({ drawing, line }) => drawing.update(line, withField(line, 284, 1)), "line:dxf:284"],
    [
      "a flag with no name",
      ({ drawing, room }) => drawing.update(room, withField(room, 70, 3)),
      "polyline:closed,dxf:70",
    ],
    ["a new vertex", ({ drawing, room }) => setProps(drawing, room, { points: "0,0;1,0;1,1;0,1" }), "polyline:points"],
    ["a VERTEX", ({ drawing, pipe }) => setProps(drawing, pipe, { points: "0,0,0;1,1,2" }), "polyline:points"],
    ["xdata", ({ drawing, line }) => drawing.update(line, withXdata(line.tags, "ACAD", [[1000, "x"]])), "line:xdata"],
    ["an attribute", ({ drawing, insert }) => setProps(drawing, insert, { attributes: "NO=2" }), "insert:attributes"],
    ["a block's content", ({ drawing, inner }) => setProps(drawing, inner, { height: 9 }), "block:entities"],
    ["an erased insert", ({ drawing, insert }) => drawing.remove(insert), "remove insert"],
    ["made and erased", ({ drawing }) => drawing.remove(createEntity(drawing, "point", { position: "0,0" })), ""],
    ["a rename", ({ drawing }) => setProps(drawing, drawing.tableEntry("LAYER", "A"), { name: "Z" }), "layer:name"],
    ["a block's rename", ({ drawing }) => setProps(drawing, drawing.block("B"), { name: "Z" }), "block:name"],
    [
      "a layer turned off",
      ({ drawing }) => setProps(drawing, drawing.tableEntry("LAYER", "A"), { on: false }),
      "layer:on",
    ],
    ["a variable", ({ drawing }) => drawing.variables.set("LTSCALE", 2), "sysvar:value"],
    ["bookkeeping", ({ drawing }) => drawing.variables.set("CIRCLERAD", 2), ""],
    ["a new layout", ({ drawing }) => addLayout(drawing, "A3"), "add layout"],
    ["a removed layout", ({ drawing }) => removeLayout(drawing, layoutNamed(drawing, "Layout1")), "remove layout"],
    ["another tab", ({ drawing }) => activateLayout(drawing, layoutNamed(drawing, "Layout2")), "sysvar:value"],
    [
      "a new object",
      ({ drawing }) => addToDictionary(drawing, drawing.rootDictionary, "K", "XRECORD", DATA),
      "add xrecord",
    ],
    [
      "an object taken out",
      ({ drawing }) => removeDictionaryEntry(drawing, drawing.rootDictionary, "KEY"),
      "remove xrecord",
    ],
    [
      "reordered data",
      ({ drawing, data }) => drawing.update(data, [...data.tags.slice(0, -2), [70, 1], [1, "a"]]),
      "xrecord:dxf:1",
    ],
    [
      "an extension dictionary",
      ({ drawing, line }) => ensureExtensionDictionary(drawing, line),
      "line:extensionDictionary,extensionDictionary",
    ],
    [
      "a dimension",
      ({ drawing }) =>
        addDimension(drawing, { kind: "aligned", start: [0, 0, 0], end: [9, 0, 0], location: [0, 5, 0] }),
      "add dimension",
    ],
  ])("%s", (_, edit, expected) => {
    const { drawing, mark, changes } = changesOf(edit);
    expect(changes.map(brief).join(" ")).toBe(expected);
    for (const part of changes.flatMap(({ parts }) => parts)) drawing.journal.revert(part);
    if (expected !== "add dimension") expect(namedChanges(drawing, mark).map(brief)).toEqual([]);
  });

  it("lets attributes go along with their insert, but not change", () => {
    const listed = (props, names) =>
      changesOf(({ drawing, insert }) => setProps(drawing, insert, props)).changes[0].props.every((prop) =>
        isListed(prop, names),
      );
    expect(listed({ position: "5,5" }, ["position"])).toBe(true);
    expect(listed({ position: "5,5", attributes: "NO=2" }, ["position"])).toBe(false);
    expect(listed({ color: 1 }, ["dxf:62"])).toBe(true);
    expect(listed({ color: 1 }, ["layer"])).toBe(false);
  });

  it.skipIf(!hasShared)("names a change to any tag of a real drawing", async () => {
    const drawing = await openDrawing(sharedPath("drawings/acadsharp/sample_AC1032_ascii.dxf"));
    const samples = new Map(
      drawing
        .records()
        .filter((record) => !/^\*D/.test(drawing.blockOf(record)?.name ?? ""))
        .map((record) => [record.type, record]),
    );
    const unnamed = new Set();
    for (const record of samples.values()) {
      for (const [index, [code, value]] of record.tags.slice(0, 80).entries()) {
        if ([5, 105, 100, 101, 102, 330].includes(code)) continue;
        const mark = drawing.journal.mark();
        drawing.update(
          record,
          record.tags.with(index, [code, typeof value === "object" ? value.map((part) => part * 2 + 1) : value + 1]),
        );
        if (!namedChanges(drawing, mark).length) unnamed.add(`${record.type} ${code}`);
        drawing.journal.rollback(mark);
      }
    }
    const bookkeeping =
      /^(SEQEND .*|(ACAD_TABLE|MULTILEADER) (160|310)|BLOCK [23]|DIMENSION (2|280)|LAYOUT 1[45]|LWPOLYLINE 90|POLYLINE 66|STYLE 42|LTYPE (40|73)|TABLE 70|VPORT (12|40|41))$/;
    expect([...unnamed].filter((name) => !bookkeeping.test(name))).toEqual([]);
  });
});

it("two files that differ in draw order are not the same, and the entity that moved is named", () => {
  const [before, after] = [0, 1].map(() => drawingOf(...[1, 2, 3, 4].map((radius) => `CIRCLE 10=0,0,0|40=${radius}`)));
  const [first] = after.entities();
  reorder(after, after.modelSpace, [first], "front");
  const differences = new Comparison(before, after).differences();
  expect(differences).toMatchObject([{ action: "modify", props: [{ name: "drawOrder", before: 0, after: 3 }] }]);
  // Matching a record by its parts would walk the whole drawing, by every path.
  expect(differences[0].after === first).toBe(true);
  reorder(after, after.modelSpace, [first], "back");
  expect(new Comparison(before, after).differences()).toEqual([]);
});

it.each(["(entlast)", '"OFFICE"'])("two files that differ in the ldata of %s are not the same", (holder) => {
  const [one, two, same] = [1, 2, 1].map((value) => {
    const drawing = drawingOf("CIRCLE 10=0,0,0|40=1");
    newSession({ drawing }).run(`(vlax-ldata-put ${holder} "size" ${value})`);
    return drawing;
  });
  expect([two, same].map((other) => new Comparison(one, other).differences().length)).toEqual([1, 0]);
});

it.skipIf(!hasShared)("sees another shape of a solid, which the file keeps apart from its record", async () => {
  const path = sharedPath("drawings/acadsharp/sample_AC1032_ascii.dxf");
  const text = readFileSync(path, "latin1").replace("FFFF14000000000000F03F", "FFFF14000000000000F83F");
  const folder = folderWith({ "b.dxf": Buffer.from(text, "latin1") });
  const [before, after] = [await openDrawing(path), await openDrawing(join(folder, "b.dxf"))];
  const differences = new Comparison(before, after, solidShapes()).differences();
  expect(differences).toMatchObject([{ action: "modify", props: [{ name: "shape" }] }]);
  const resaved = await openDrawing(sharedPath("drawings/acadsharp/sample_AC1032_binary.dxf"));
  const props = new Comparison(before, resaved, solidShapes()).differences().flatMap((each) => each.props);
  expect(props.filter(({ name }) => name === "shape")).toEqual([]);
});

it("takes a height code for a change of height only in a text that has such codes", () => {
  const drawing = blankDrawing();
  const changesHeight = (type) => {
    const record = createEntity(drawing, type, { text: "A", position: [0, 0, 0], height: 2 });
    const start = drawing.journal.mark();
    setProps(drawing, record, { text: "\\H3;A" });
    return isListed(namedChanges(drawing, start)[0].props[0], ["height"]);
  };
  expect(["mtext", "text"].map(changesHeight)).toEqual([true, false]);
});
