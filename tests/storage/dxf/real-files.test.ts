import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { getProp } from "../../../src/drawing/objects/index.ts";
import { select } from "../../../src/drawing/selectors/index.ts";
import { addBlock } from "../../../src/drawing/structure/blocks.ts";
import { ensureLayer } from "../../../src/drawing/structure/table-entries.ts";
import { isReferenceCode } from "../../../src/formats/group-codes.ts";
import { parseTags } from "../../../src/formats/tag-text.ts";
import { sameTags, stringTag, withTag } from "../../../src/formats/tags.ts";
import { writeDxf } from "../../../src/storage/dxf/write.ts";
import { blankDrawing, openDrawing } from "../../../src/storage/open.ts";
import { saveDrawing } from "../../../src/storage/save.ts";
import { LINE, read, reopened, textTags } from "../../drawing/support.ts";
import { audit, hasEzdxf, sharedDrawings } from "../../support/ezdxf.ts";
import { folderWith, hasShared, sharedPath } from "../../support/files.ts";

const POLYLINE = parseTags("100=AcDbEntity|8=0|100=AcDbPolyline|90=2|70=1|10=0,0|42=1|10=5,0");

function edit(drawing) {
  const entities = drawing.entities(drawing.modelSpace);
  if (entities[0]) drawing.update(entities[0], withTag(entities[0].tags, 62, 3, "AcDbEntity"));
  for (const entity of entities.filter((_, index) => index % 3 === 1)) drawing.remove(entity);
  ensureLayer(drawing, "墙");
  drawing.add("LINE", LINE, addBlock(drawing, "NEW"));
  drawing.add("LWPOLYLINE", POLYLINE, drawing.modelSpace);
  drawing.variables.set("LTSCALE", 7);
  return drawing.add("TEXT", withTag(textTags("客厅 ±1^2"), 8, "墙", "AcDbEntity"), drawing.modelSpace);
}

const fixture = (name) => join(import.meta.dirname, "fixtures", `${name}.dxf`);
const FIXTURES = ["r12", "r12-binary", "2004-gbk", "2018", "2018-binary"];
/** The fixture, and where the shared folder is there, a file that a CAD program wrote. */
const withShared = (name, shared) => [fixture(name), ...(hasShared ? [sharedPath("drawings", shared)] : [])];

test.each(FIXTURES)("the fixture %s has the values that it was written with", async (name) => {
  const drawing = await openDrawing(fixture(name));
  const values = (selector, prop) => select(drawing, selector).map((record) => getProp(drawing, record, prop));
  expect(drawing.warnings).toEqual([]);
  expect(values("line[layer=WALL][xdata=SURVEY]", "length")).toEqual([6000]);
  expect(values("circle", "center")).toEqual([[-500, 500, 0]]);
  expect(values("text[space=Model]", "text")).toEqual(["客厅 ±1"]);
  expect(values("insert", "attributes")).toEqual([{ NO: "12" }]);
  expect(values("dimension", "measurement")).toEqual([6000]);
  expect(values("mtext", "text")).toEqual(name.startsWith("r12") ? [] : ["卧室 ".repeat(100)]);
});

describe("DXF files that other programs wrote", () => {
  const paths = [...FIXTURES.map(fixture), ...sharedDrawings(".dxf").map((name) => sharedPath("drawings", name))];

  test.each(paths.map((path) => [basename(path), path]))("%s", async (_name, path) => {
    const drawing = await openDrawing(path);
    const original = readFileSync(path);
    expect(writeDxf(drawing, drawing.origin.format === "binary-dxf").bytes.equals(original)).toBe(true);

    const text = edit(drawing);
    const { bytes, losses } = writeDxf(drawing, drawing.origin.format === "binary-dxf");
    expect(losses).toEqual([]);
    const saved = read(bytes);
    expect(stringTag(saved.record(text.handle).tags, 1)).toBe("客厅 ±1^2");
    expect(saved.variables.get("LTSCALE")).toBe(7);
    expect(saved.entities().map(({ handle }) => handle)).toEqual(drawing.entities().map(({ handle }) => handle));

    // The bookkeeping: a table counts its entries, and what pointed at an erased record no longer does.
    const { renumbered, implied } = drawing.origin;
    const pointsAtErased = ({ tags }) =>
      tags.some(([code, value]) => isReferenceCode(code) && drawing.recordEvenIfErased(value) && !saved.record(value));
    const unedited = drawing
      .records()
      .filter((record) => !record.written && !renumbered.has(record) && !implied.has(record))
      .filter((record) => record.type !== "TABLE");
    const content = ({ tags }) => tags.filter(([code]) => code < 70);
    for (const record of unedited.filter((each) => each.parent && pointsAtErased(each)))
      expect(content(saved.record(record.handle))).toEqual(content(record));
    const untouched = unedited.filter((record) => !pointsAtErased(record));
    const differing = untouched.filter(({ handle, start, end }) => {
      const twin = saved.record(handle);
      return !twin || !bytes.subarray(twin.start, twin.end).equals(original.subarray(start, end));
    });
    expect(differing.map(({ type, handle }) => `${type} ${handle}`)).toEqual([]);
  });

  test.each(withShared("2004-gbk", "skymakerolof/floorplan.dxf"))(
    "an edit changes only its own line (%#)",
    async (path) => {
      const drawing = await openDrawing(path);
      const text = drawing.entities().find(({ type }) => type === "TEXT");
      drawing.update(text, withTag(text.tags, 40, 123.5));
      const [before, after] = [drawing.origin.bytes, writeDxf(drawing).bytes].map((bytes) =>
        bytes.toString("latin1").split(/\r?\n/),
      );
      expect(after.filter((line, index) => line !== before[index] && Number(line) !== Number(before[index]))).toEqual([
        "123.5",
      ]);
    },
  );

  test.each(withShared("2018", "acadsharp/sample_AC1032_ascii.dxf"))("ASCII and binary agree (%#)", async (path) => {
    const drawing = await openDrawing(path);
    const twin = reopened(reopened(drawing, true));
    const differing = drawing.records().filter(({ handle, tags }) => !sameTags(tags, twin.record(handle).tags));
    expect(differing.map(({ type, handle }) => `${type} ${handle}`)).toEqual([]);
  });

  test.skipIf(!hasEzdxf)("ezdxf's audit finds nothing new after an edit", { timeout: 120_000 }, async () => {
    const folder = folderWith();
    const small = paths.filter((path) => process.env.CADPROOF_TEST_ALL || readFileSync(path).length < 100_000);
    const edited = small.map((path) => join(folder, basename(path)));
    for (const [index, path] of small.entries()) {
      const drawing = await openDrawing(path);
      edit(drawing);
      await saveDrawing(drawing, edited[index]);
    }
    const results = audit(...small, ...edited);
    const withoutHandles = (problem) => problem.replace(/#\w+/g, "");
    const added = small.flatMap((path, index) => {
      const known = results[index].problems.map(withoutHandles);
      const { problems } = results[small.length + index];
      return problems
        .filter((problem) => !known.includes(withoutHandles(problem)))
        .map((problem) => `${path}: ${problem}`);
    });
    expect(added).toEqual([]);
  });
});

test.skipIf(!hasEzdxf)("a new drawing passes ezdxf's audit in every format", async () => {
  const folder = folderWith();
  const paths = [];
  for (const version of ["AC1009", "AC1015", "AC1018", "AC1027", "AC1032"]) {
    for (const format of ["dxf", "binary-dxf"]) {
      const drawing = blankDrawing(version);
      edit(drawing);
      paths.push((await saveDrawing(drawing, join(folder, `${version}-${format}.dxf`), { format })).path);
    }
  }
  const results = audit(...paths);
  expect(results.flatMap(({ problems }) => problems)).toEqual([]);
  expect([results[0].types, results.at(-1).types]).toEqual([
    ["POLYLINE", "TEXT"],
    ["LWPOLYLINE", "TEXT"],
  ]);
});
