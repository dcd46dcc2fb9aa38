import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { copyEntity } from "../../../src/drawing/objects/copy.ts";
import { createEntity, createTableRecord, getProp, setProps } from "../../../src/drawing/objects/index.ts";
import { readDataStore, writeDataStore } from "../../../src/formats/dwg/sections/data-store.ts";
import { parseTags } from "../../../src/formats/tag-text.ts";
import { stringTag, tagValue, withTag } from "../../../src/formats/tags.ts";
import { RELEASES } from "../../../src/formats/versions.ts";
import { losesNoEntry } from "../../../src/storage/dwg/variables.ts";
import { openDrawing, readDrawing } from "../../../src/storage/open.ts";
import { encodeDrawing } from "../../../src/storage/save.ts";
import { newSession } from "../../autocad/support.ts";
import { planDrawing, planDwg } from "../../support/dwg-fixtures.ts";
import { audit, hasEzdxf } from "../../support/ezdxf.ts";
import { hasShared, sharedPath } from "../../support/files.ts";
import { fileWith, outline } from "./support.ts";

const WRITTEN = ["2000", "2004", "2007", "2010", "2013", "2018"];
const content = (drawing) => ({
  entities: outline(drawing),
  texts: drawing.entities().map(({ tags }) => [stringTag(tags, 8), stringTag(tags, 1), stringTag(tags, 2)].join()),
  objects: drawing
    .objects()
    .map(({ type }) => type)
    .sort(),
});

const through = async (drawing, format, version) =>
  readDrawing((await encodeDrawing(drawing, format, version)).bytes, "");

test("a drawing goes through every version of both formats, and stays the same", async () => {
  const { folder, path, call } = fileWith(planDwg("AC1014"));
  const expected = content(await openDrawing(path));
  const steps = [
    ...WRITTEN.map((version) => `${version}.dwg`),
    ...WRITTEN.toReversed().map((version) => `${version}.dxf`),
  ];
  const paths = [path];
  for (const name of [...steps, "2018.b.dxf", "2000.b.dwg"]) {
    const [as, version] = [join(folder, name), name.slice(0, 4)];
    const reply = await call("save", { dwg: paths.at(-1), as, props: { version } });
    expect(reply).toEqual({ ok: true, file: as, version });
    const saved = await openDrawing(as);
    expect([RELEASES[saved.version], saved.origin.format, content(saved)]).toEqual([version, name.slice(-3), expected]);
    expect(saved.record(stringTag(saved.tableEntry("LAYER", "墙体").tags, 390)).type).toBe("ACDBPLACEHOLDER");
    paths.push(as);
  }
  if (hasEzdxf)
    expect(audit(...paths.filter((each) => each.endsWith(".dxf"))).flatMap(({ problems }) => problems)).toEqual([]);
});

test.each([
  ["a.dwg", "R12", /no version "R12".*2000, 2004/s],
  ["a.dxf", "2020", /no version "2020".*R12, 2000/s],
  [undefined, "2018", /needs a name/],
])("saving as %s in %s is refused with the choices", async (as, version, advice) => {
  const { folder, call } = fileWith(planDwg("AC1018"));
  const { error } = await call("save", { as: as && join(folder, as), props: { version } });
  expect([error.code, error.message + error.suggestion]).toEqual(["usage", expect.stringMatching(advice)]);
});

test("a file changes its own version only with force, and the version may be a number", async () => {
  const { path, call } = fileWith(planDwg("AC1032"));
  expect((await call("save", { as: path, props: { version: 2004 } })).ok).toBe(false);
  expect((await call("save", { as: path, props: { version: 2004 }, force: true })).version).toBe("2004");
  expect(await call("add", { parent: "/model", type: "point", props: { position: "0,0" } })).toMatchObject({
    ok: true,
  });
  expect(readFileSync(path).toString("latin1", 0, 6)).toBe("AC1018");
});

test.each(["old.dwg", "old.dxf"])("a true colour is not lost to %s unasked", async (name) => {
  const drawing = planDrawing("AC1032");
  for (let index = 0; index < 100; index++) createEntity(drawing, "point", { position: [index, 0], color: "#123456" });
  const { folder, call } = fileWith((await encodeDrawing(drawing, "dwg")).bytes);
  const args = { as: join(folder, name), props: { version: "2000" } };
  const { error } = await call("save", args);
  expect([error.message, existsSync(args.as)]).toEqual([
    expect.stringMatching(/lose:\n {2}POINT \w+ and 99 more: .*true colour/),
    false,
  ]);
  expect((await call("save", { ...args, acceptLoss: true })).lost).toHaveLength(1);
});

test("for R12, curves become polylines and names become plain", async () => {
  const drawing = planDrawing("AC1032");
  createTableRecord(drawing, "layer", { name: "Cut line" });
  createTableRecord(drawing, "layer", { name: "Cut_line" });
  const ellipse = createEntity(drawing, "ellipse", {
    center: [0, 0],
    majorAxis: [30, 0],
    ratio: 0.5,
    layer: "Cut line",
  });
  createEntity(drawing, "mtext", { position: [0, 0], text: "one\ntwo", height: 2 });
  const { folder, call } = fileWith((await encodeDrawing(drawing, "dwg")).bytes);
  const args = { as: join(folder, "cut.dxf"), props: { version: "r12" } };
  expect((await call("save", args)).error.code).toBe("would-lose");
  expect((await call("save", { ...args, acceptLoss: true })).lost).toEqual([
    expect.stringMatching(/^LAYER \w+: .*renamed/),
    expect.stringMatching(/^ELLIPSE \w+, MTEXT \w+: .*become polylines/),
  ]);
  const saved = await openDrawing(args.as);
  expect(
    saved
      .entities()
      .map(({ type }) => type)
      .join(" "),
  ).toBe("LINE INSERT POLYLINE TEXT POLYLINE TEXT TEXT");
  const cut = saved.entities()[4];
  expect([saved.version, getProp(saved, cut, "layer")]).toEqual(["AC1009", "Cut_line_2"]);
  expect(getProp(saved, cut, "length")).toBeCloseTo(getProp(drawing, ellipse, "length"), 1);
  if (hasEzdxf) expect(audit(args.as)[0].problems).toEqual([]);
});

test("the data store holds records of any size", () => {
  const shapes = new Map(
    [0, 5, 0x40001, 0x180000].map((size, index) => [`A${index}`, Buffer.alloc(size, `${index}ab`)]),
  );
  const read = readDataStore(
    writeDataStore({ shapes, thumbnails: new Map([["FFFFFFFFFFFFFFFF", Buffer.from("png")]]) }),
  );
  expect([read.hasMore, [...read.thumbnails.keys()]]).toEqual([false, ["FFFFFFFFFFFFFFFF"]]);
  expect([...shapes].map(([handle, bytes]) => read.shapes.get(handle).equals(bytes))).toEqual([true, true, true, true]);
  expect(readDataStore(writeDataStore(read).subarray(0, 900)).hasMore).toBe(true);
});

describe.skipIf(!hasShared)("solids", () => {
  /** Its other entities would only slow each conversion. */
  const sample = async (version) => {
    const drawing = await openDrawing(sharedPath(`drawings/acadsharp/sample_${version}.dwg`));
    const entities = drawing.tableEntries("BLOCK_RECORD").flatMap((block) => drawing.entities(block));
    for (const entity of entities) if (entity.type !== "3DSOLID" && entity.type !== "REGION") drawing.remove(entity);
    return drawing;
  };

  test("a solid and its copy keep their shape through DXF and back", async () => {
    const drawing = await sample("AC1032");
    const shape = drawing.origin.storedData().shapes.get("D65");
    const copy = copyEntity(drawing, drawing.record("D65"));
    drawing.remove(drawing.record("D69"));
    const inPlace = await through(drawing, "dwg");
    const { shapes } = (await through(await through(inPlace, "dxf"), "dwg", "AC1027")).origin.storedData();
    expect([shapes.get("D65"), shapes.get(copy.handle)].map((each) => each?.equals(shape))).toEqual([true, true]);
    expect(inPlace.origin.storedData().shapes.has("D69")).toBe(false);
  });

  test("a dynamic block keeps its classes through DXF and back", async () => {
    const drawing = await openDrawing(sharedPath("drawings/acadsharp/BLOCKLINEARPARAMETER.dwg"));
    const dxf = await through(drawing, "dxf");
    expect(dxf.classes).toEqual(drawing.classes);
    expect((await encodeDrawing(dxf, "dwg")).losses).toEqual([]);
  });

  test("a solid without a revision number is not taken for one without a shape", async () => {
    const drawing = await through(await sample("AC1032"), "dxf");
    const solid = drawing.record("D65");
    drawing.update(solid, withTag(solid.tags, 290, 0));
    const copy = copyEntity(drawing, solid);
    expect((await through(await through(drawing, "dxf"), "dwg")).origin.storedData().shapes.has(copy.handle)).toBe(
      true,
    );
    for (const format of ["dxf", "dwg"])
      expect((await encodeDrawing(drawing, format, "AC1024")).losses.join()).toMatch(/3DSOLID D65/);
  });

  test("a solid of 2007 goes into a later DXF, and is named as lost in one of its own version", async () => {
    const drawing = await sample("AC1021");
    const lossesIn = async (version) => (await encodeDrawing(drawing, "dxf", version)).losses.join();
    expect(await lossesIn("AC1021")).toMatch(/3DSOLID D65.*from version 2013 on/);
    expect(await lossesIn("AC1032")).not.toMatch(/3DSOLID/);
  });
});

test("a conversion to R12 names the objects that it leaves out", async () => {
  const drawing = planDrawing("AC1032");
  newSession({ drawing }).run(
    `(dictadd (namedobjdict) "OFFICE" (entmakex '((0 . "XRECORD") (100 . "AcDbXrecord") (1 . "a"))))`,
  );
  expect((await encodeDrawing(drawing, "dxf", "AC1009")).losses).toEqual([expect.stringMatching(/^XRECORD \w+: R12/)]);
});

test("a viewport of an R12 DXF has the view that its xdata gives, and keeps an edit there", async () => {
  const view = `1000=MVIEW|1002={|1070=16|1010=0,0,0|1010=0,0,1|1040=0|1040=80|1040=7|1040=9|1040=50|1040=0|1040=0|1070=0
    1070=100|1070=1|1070=1|1070=0|1070=0|1070=0|1070=0|1040=0|1040=0|1040=0|1040=1|1040=1|1040=1|1040=1|1070=0
    1002={|1003=WALL|1002=}|1002=}`;
  const groups = parseTags(`0=SECTION|2=HEADER|9=$ACADVER|1=AC1009|0=ENDSEC
    0=SECTION|2=TABLES|0=TABLE|2=LAYER|0=LAYER|2=WALL|70=0|62=7|0=ENDTAB|0=ENDSEC|0=SECTION|2=ENTITIES
    0=VIEWPORT|5=A1|67=1|8=0|10=5,5,0|40=60|41=40|68=2|69=2|1001=ACAD|${view}|0=ENDSEC|0=EOF`);
  const lines = groups.flatMap(([code, value]) => [value].flat().flatMap((part, axis) => [code + 10 * axis, part]));
  const drawing = await readDrawing(Buffer.from(`${lines.join("\n")}\n`), "");
  const viewOf = (each) => {
    const { tags } = each.record("A1");
    return [tagValue(tags, 12), tagValue(tags, 45), each.record(stringTag(tags, 331)).name];
  };
  expect(viewOf(drawing)).toEqual([[7, 9], 80, "WALL"]);
  drawing.update(drawing.record("A1"), withTag(drawing.record("A1").tags, 45, 20));
  const { bytes, losses } = await encodeDrawing(drawing, "dxf");
  expect([losses, viewOf(await readDrawing(bytes, ""))]).toEqual([[], [[7, 9], 20, "WALL"]]);
  expect(bytes.toString()).not.toMatch(/^ *45\r?$/m);
});

describe.each(["dwg", "dxf"])("in an older %s", (format) => {
  test.each([
    ["uniform knots", 1160],
    ["square-root knots", 1096],
    ["no ends", 3113],
  ])("a fitted spline with %s keeps its shape", async (_name, flags) => {
    const drawing = planDrawing("AC1032");
    const own = `70=${flags}|71=3|11=0,0,0|11=1,2,0|11=9,8,0|11=10,0,0`;
    const { handle } = drawing.add("SPLINE", parseTags(`100=AcDbEntity|8=0|100=AcDbSpline|${own}`), drawing.modelSpace);
    const { bytes, losses } = await encodeDrawing(drawing, format, "AC1024");
    const [before, after] = [drawing, await readDrawing(bytes, "")].map((each) =>
      ["controlPoints", "knots", "closed"].map((name) => getProp(each, each.record(handle), name)),
    );
    expect([losses, after, before[0].length > 4]).toEqual([[], before, true]);
  });

  test("a block keeps its units, and they can be changed there", async () => {
    const unitsIn = (drawing) => getProp(drawing, drawing.block("门"), "units");
    const drawing = planDrawing("AC1032");
    setProps(drawing, drawing.block("门"), { units: 6 });
    const old = await through(drawing, format, "AC1018");
    expect([unitsIn(old), tagValue(old.block("门").tags, 70)]).toEqual([6, undefined]);
    expect(tagValue((await through(old, format, "AC1032")).block("门").tags, 70)).toBe(6);
    for (const units of [4, 0]) {
      setProps(old, old.block("门"), { units });
      const { bytes, losses } = await encodeDrawing(old, format);
      expect([losses, unitsIn(await readDrawing(bytes, ""))]).toEqual([[], units]);
    }
  });
});

test("a conversion may reset a variable that names a missing entry, and no other", async () => {
  const drawing = planDrawing();
  drawing.variables.set("CLAYER", "GONE");
  const { bytes, losses } = await encodeDrawing(drawing, "dwg", "AC1018");
  const { origin, variables } = await readDrawing(bytes, "");
  expect([losses, variables.get("CLAYER")]).toEqual([[], "0"]);
  const isExcused = (layer) => losesNoEntry("CLAYER", layer, origin.objects);
  expect(["GONE", "0", "墙体"].map(isExcused)).toEqual([true, true, false]);
});
