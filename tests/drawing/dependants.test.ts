import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openSession } from "../../src/autocad/open-session.ts";
import { CadproofError } from "../../src/base/errors.ts";
import { entityAtScale } from "../../src/drawing/annotative/contexts.ts";
import { contextsOf } from "../../src/drawing/annotative/scales.ts";
import { overwrittenFields } from "../../src/drawing/fields/texts.ts";
import { copyEntity } from "../../src/drawing/objects/copy.ts";
import { can, formatValue, getProp, pointersOf, propsOf, setProps, textsOf } from "../../src/drawing/objects/index.ts";
import { reactorsOf } from "../../src/drawing/objects/pointers.ts";
import { tidy } from "../../src/drawing/objects/values.ts";
import { addLayout } from "../../src/drawing/structure/layouts.ts";
import { settleEdit } from "../../src/drawing/structure/settle.ts";
import { defineBlock } from "../../src/editing/blocks.ts";
import { boundaryAt } from "../../src/editing/boundary.ts";
import { explodeEntity } from "../../src/editing/explode.ts";
import { addEmptyHatch, appendLoops } from "../../src/editing/hatch.ts";
import { addLeader } from "../../src/editing/leader.ts";
import { copyTransformed, eraseEntities, transformEntities } from "../../src/editing/transform.ts";
import { breakEntity } from "../../src/editing/trim.ts";
import { addViewport } from "../../src/editing/viewports.ts";
import { numberTag, stringTag, tagValue } from "../../src/formats/tags.ts";
import { mirroring, rotation, scaling, translation } from "../../src/geometry/matrix.ts";
import { ORIGIN } from "../../src/geometry/vector.ts";
import { renderDrawing } from "../../src/render/render.ts";
import { readDwg, writeDwg } from "../../src/storage/dwg/codec.ts";
import { writeDxf } from "../../src/storage/dxf/write.ts";
import { openDrawing } from "../../src/storage/open.ts";
import { applyProps } from "../../src/verbs/parts/setting.ts";
import { drawingOf } from "../render/drawings.ts";
import { hasShared, sharedPath } from "../support/files.ts";
import { reopened } from "./support.ts";

const SAMPLE = "acadsharp/sample_AC1032_ascii.dxf";
const open = (name) => openDrawing(sharedPath("drawings", name));

/** Sets props as a verb does. */
function set(drawing, handle, props) {
  const start = drawing.journal.mark();
  applyProps(drawing, [drawing.record(handle)], props);
  settleEdit(drawing, start);
}

const dangling = (drawing) =>
  drawing.records().flatMap((record) =>
    pointersOf(drawing, record)
      .filter(({ target, index }) => !target && record.tags[index][0] !== 1005)
      .map(({ index }) => `${record.type} ${record.tags[index]}`),
  );

test("a hatch follows boundaries that cross, and lets go when it is moved alone", () => {
  const drawing = drawingOf(
    ...["-1,0|11=11,0", "10,-1|11=10,6", "11,5|11=-1,5", "0,6|11=0,-1"].map(
      (ends) => `LINE 100=AcDbEntity|8=0|100=AcDbLine|10=${ends}`,
    ),
  );
  const lines = drawing.entities();
  const hatch = addEmptyHatch(drawing, { pattern: "SOLID", associative: true });
  appendLoops(drawing, hatch, [
    { flags: 1, curves: boundaryAt(drawing, [1, 1, 0], lines), sources: lines.map(({ handle }) => handle) },
  ]);
  transformEntities(drawing, [lines[1]], translation([-4, 0, 0]));
  expect(propsOf(drawing, hatch)).toMatchObject({ area: 30, associative: true });
  transformEntities(drawing, [hatch], translation([100, 0, 0]));
  expect([propsOf(drawing, hatch).associative, reactorsOf(drawing, lines[0])]).toEqual([false, []]);
});

test("a leader follows its text, and is cut loose when that is erased or left behind", () => {
  const drawing = drawingOf();
  const leader = addLeader(drawing, { points: [ORIGIN, [10, 0, 0]], text: "note" });
  const [, text] = drawing.entities();
  transformEntities(drawing, [text], translation([0, 7, 0]));
  expect(getProp(drawing, leader, "points")).toEqual([ORIGIN, [10, 7, 0]]);
  expect(stringTag(copyEntity(drawing, leader).tags, 340)).toBe("0");
  eraseEntities(drawing, [text]);
  expect([stringTag(leader.tags, 340), numberTag(leader.tags, 73)]).toEqual(["0", 3]);
});

describe.skipIf(!hasShared)("in AutoCAD's own drawings", () => {
  test("a scale context goes with its text, and with a copy", async () => {
    const drawing = await open(SAMPLE);
    const placeOf = (text) => formatValue(tagValue(contextsOf(drawing, text)[0].record.tags, 10).map(Math.round));
    set(drawing, "3BA", { move: "500,0" });
    expect(placeOf(drawing.record("3BA"))).toBe("648,10");
    set(drawing, "3BA", { position: "1,2" });
    const [copy] = copyTransformed(drawing, [drawing.record("3BA")], translation([10, 0, 0]));
    expect([drawing.record("3BA"), copy].map(placeOf)).toEqual(["1,2", "11,2"]);
  });

  test("annotative text shows at the size of each of its scales, and not at others in a viewport", async () => {
    const drawing = await open(SAMPLE);
    const text = drawing.record("3BA");
    set(drawing, "3BA", { annotationScales: "1:1,1:50" });
    set(drawing, "3BA", { move: "0,100" });
    expect(propsOf(drawing, entityAtScale(drawing, text, "1:50"))).toMatchObject({
      height: 50,
      position: getProp(drawing, text, "position"),
    });
    const { name, block } = addLayout(drawing, "Sheet");
    const viewport = addViewport(drawing, block, { center: "100,100", width: 200, height: 200, viewHeight: 20000 });
    const heightAt = (annotationScale) => {
      setProps(drawing, viewport, { annotationScale });
      const box = renderDrawing(drawing, { space: name }).list.items.find(({ handle }) => handle === "3BA")?.box;
      return box && box[3] - box[1];
    };
    expect(heightAt("1:50") / heightAt("1:1")).toBeCloseTo(50);
    expect(heightAt("1:20")).toBeUndefined();
  });

  test("an associative dimension follows its geometry, and is cut loose from what is erased", async () => {
    const drawing = await open(SAMPLE);
    const measured = (handle) => getProp(drawing, drawing.record(handle), "measurement");
    set(drawing, "51D", { radius: 20 });
    set(drawing, "51E", { radius: 5 });
    set(drawing, "9CD", { start: "0,0", end: "30,40" });
    const at = (handle, name) => getProp(drawing, drawing.record(handle), name).map(tidy);
    expect(at("522", "textPosition")).toEqual(at("51E", "center"));
    expect(["51F", "522", "9CE"].map(measured).map(tidy)).toEqual([20, 10, 50]);
    expect(
      drawing.entities(drawing.block(drawing.record("51F").name)).some(({ tags }) => /R20/.test(stringTag(tags, 1))),
    ).toBe(true);
    eraseEntities(drawing, [drawing.record("51D")]);
    set(drawing, "522", { move: "100,0" });
    expect(["521", "524", "9D0"].map((handle) => drawing.record(handle) !== undefined)).toEqual([false, false, true]);
  });

  test("a dimension follows an entmod when the code ends", async () => {
    const drawing = await open(SAMPLE);
    const session = openSession({ drawing });
    session.runtime.evalText('(entmod (list (cons -1 (handent "51D")) (cons 40 20.0)))');
    session.finish();
    expect(getProp(drawing, drawing.record("51F"), "measurement")).toBeCloseTo(20);
  });

  test("text written over a field removes the field", async () => {
    const drawing = await open("ezdxf/uncommon.dxf");
    const [start, [attribute]] = [drawing.journal.mark(), drawing.subEntities(drawing.record("5FA"))];
    expect(getProp(drawing, attribute, "field")).toBe('%<\\AcVar Date \\f "dd/MM/yyyy">%');
    set(drawing, "5FA", { "attributes.DATE": "soon" });
    expect([getProp(drawing, attribute, "field"), overwrittenFields(drawing, start)]).toEqual([null, [attribute]]);
    expect(dangling(reopened(drawing))).toEqual(dangling(await open("ezdxf/uncommon.dxf")));
  });

  const EDITS = {
    erase: (drawing, records) => eraseEntities(drawing, records),
    move: (drawing, records) => transformEntities(drawing, records, translation([7, 3, 0])),
    turn: (drawing, records) => transformEntities(drawing, records, rotation(1)),
    mirror: (drawing, records) => transformEntities(drawing, records, mirroring(ORIGIN, [1, 2, 0])),
    copy: (drawing, records) => copyTransformed(drawing, records, scaling(2)),
    explode: (drawing, [record]) => explodeEntity(drawing, record),
    block: (drawing, records) => defineBlock(drawing, "*U", ORIGIN, records),
    write: (drawing, [record]) => textsOf(drawing, record)[0]?.write("new"),
    cut: (drawing, [record]) => breakEntity(drawing, record, ORIGIN, [1e4, 1e4, 0]),
  };

  test.each([SAMPLE, "ezdxf/uncommon.dxf", "acadsharp/sample_AC1032.dwg"])(
    "no edits to %s leave a pointer dangling, and undo restores every byte",
    async (name) => {
      const drawing = await open(name);
      const known = new Set(dangling(drawing));
      const isDwg = name.endsWith("dwg");
      const write = () => (isDwg ? writeDwg(drawing) : writeDxf(drawing, false)).bytes;
      const original = readFileSync(sharedPath("drawings", name));
      const isLinked = (entity) =>
        pointersOf(drawing, entity).some(({ kind }) => kind !== "owner" && kind !== "name") || can(entity, "blocks");
      const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.array(fc.nat(), { minLength: 1, maxLength: 3 }));
      const property = fc.property(fc.array(edit, { minLength: 6, maxLength: 16 }), (edits) => {
        for (const [action, picks] of edits) {
          const [start, linked] = [drawing.journal.mark(), drawing.entities().filter(isLinked)];
          try {
            EDITS[action](drawing, [...new Set(picks.map((pick) => linked[pick % linked.length]))]);
            settleEdit(drawing, start);
          } catch (error) {
            if (!(error instanceof CadproofError)) throw error;
            drawing.journal.rollback(start);
          }
        }
        const saved = isDwg ? readDwg(write(), name) : reopened(drawing);
        drawing.journal.rollback(drawing.journal.opening);
        expect(dangling(saved).filter((pointer) => !known.has(pointer))).toEqual([]);
        expect(write().equals(original)).toBe(true);
      });
      fc.assert(property, {
        seed: 17,
        numRuns: Number(process.env.CADPROOF_TEST_RUNS ?? (isDwg ? 3 : 10)),
        endOnFailure: true,
      });
    },
  );
});
