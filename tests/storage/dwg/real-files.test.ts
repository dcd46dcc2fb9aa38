import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isGraphical } from "../../../src/drawing/drawing.ts";
import { createEntity, getProp, setProps } from "../../../src/drawing/objects/index.ts";
import { pointTag } from "../../../src/formats/tags.ts";
import { differingCodes } from "../../../src/storage/dwg/compare.ts";
import { storedObjectBytes } from "../../../src/storage/dwg/container.ts";
import { isPartial, readDwg } from "../../../src/storage/dwg/read.ts";
import { writeDwg } from "../../../src/storage/dwg/write.ts";
import { openDrawing } from "../../../src/storage/open.ts";
import { saveDrawing } from "../../../src/storage/save.ts";
import { audit, hasEzdxf, sharedDrawings } from "../../support/ezdxf.ts";
import { folderWith, hasShared, sharedPath } from "../../support/files.ts";
import { judged } from "../../support/libredwg.ts";

const open = (name) => openDrawing(sharedPath("drawings", name));
const outline = (drawing) =>
  drawing
    .entities()
    .map(({ handle, type }) => `${handle} ${type}`)
    .sort();

/** Where AutoCAD's own DXF of the sample says more than its DWG, or says it in another way. */
const SAMPLE_DIFFERENCES = {
  ATTDEF: [11], // a multiline attribute repeats it
  ATTRIB: [11],
  CIRCLE: [347], // materials are kept in the file, but have no record
  POINT: [347],
  MTEXT: [46, 70], // column heights
  SPLINE: [70, 74, 12, 13], // fit data that a DXF leaves out
  LEADER: [76, 10], // a DXF adds the hook's corner
};

describe.skipIf(!hasShared)("the shared DWG files", () => {
  test.each([
    ["BLOCKLINEARPARAMETER", "BLOCKLINEARPARAMETER", { INSERT: [2] }], // an anonymous block's number is not stored
    ["BLOCKVISIBILITYPARAMETER", "BLOCKVISIBILITYPARAMETER", {}],
    ["geoloc", "geoloc", {}],
    ["sample_AC1018", "sample_AC1018_ascii", SAMPLE_DIFFERENCES],
    ["sample_AC1032", "sample_AC1032_ascii", SAMPLE_DIFFERENCES],
  ])("%s agrees by value with its DXF twin", async (name, twinName, known) => {
    const [drawing, twin] = await Promise.all([open(`acadsharp/${name}.dwg`), open(`acadsharp/${twinName}.dxf`)]);
    expect(outline(drawing)).toEqual(outline(twin));
    const compared = [
      ...drawing.entities().flatMap((entity) => [entity, ...drawing.subEntities(entity)]),
      ...drawing.tableEntries("STYLE"),
      ...drawing.tableEntries("DIMSTYLE"),
    ].filter((record) => !isPartial(drawing.origin, record));
    const differences = compared.flatMap((record) =>
      differingCodes(record.type, isGraphical(record), twin.record(record.handle).tags, record.tags)
        .filter((code) => !known[record.type]?.includes(code))
        .map((code) => `${record.type} ${record.handle}: ${code}`),
    );
    expect(differences).toEqual([]);
    const layer = (each, entry) =>
      ["name", "color", "linetype", "on", "frozen"].map((prop) => getProp(each, entry, prop));
    for (const entry of drawing.tableEntries("LAYER"))
      expect(layer(drawing, entry)).toEqual(layer(twin, twin.tableEntry("LAYER", entry.name)));
  });

  test.each([
    ["AC1014", /R14 format.*becomes 2004/],
    ["AC1015", /2000 format.*becomes 2004/],
    ["AC1021", /2007 format.*becomes 2010/],
  ])("%s has the geometry of the 2004 twin, and cannot keep its format", async (version, loss) => {
    const [drawing, twin] = await Promise.all([
      open(`acadsharp/sample_${version}.dwg`),
      open("acadsharp/sample_AC1018_ascii.dxf"),
    ]);
    expect(outline(drawing)).toEqual(outline(twin));
    const plain = ["LINE", "CIRCLE", "ARC", "ELLIPSE", "LWPOLYLINE", "POINT", "TEXT", "SOLID", "INSERT", "HATCH"];
    const geometry = (tags) => tags.filter(([code]) => code === 1 || code === 100 || (code >= 10 && code <= 53));
    const differing = drawing.entities().filter(({ type, handle, tags }) => {
      return (
        plain.includes(type) && differingCodes(type, true, geometry(twin.record(handle).tags), geometry(tags)).length
      );
    });
    expect(differing.map(({ handle }) => handle)).toEqual([]);

    expect(writeDwg(drawing).bytes.equals(readFileSync(drawing.path))).toBe(true);
    drawing.variables.set("LTSCALE", 2);
    expect(writeDwg(drawing).losses[0]).toMatch(loss);
  });

  const writable = sharedDrawings(".dwg").filter((name) => !/AC10(14|15|21)/.test(name));
  test.each(writable)("%s is copied unchanged, and an edit leaves every other object's bytes", async (name) => {
    const drawing = await open(name);
    expect(writeDwg(drawing).bytes.equals(readFileSync(drawing.path))).toBe(true);

    const [changed, erased] = drawing.entities(drawing.modelSpace).filter(({ type }) => type === "LINE");
    if (changed) setProps(drawing, changed, { color: 3 });
    if (erased) drawing.remove(erased);
    const added = createEntity(drawing, "circle", { center: [1, 2, 0], radius: 3 }, drawing.modelSpace);
    const { bytes, losses, version } = writeDwg(drawing);
    expect([losses, version]).toEqual([[], drawing.version]);

    const saved = readDwg(bytes, name);
    expect([outline(saved), saved.dropped]).toEqual([outline(drawing), drawing.dropped]);
    const [before, after] = [drawing, saved].map(({ origin }) => storedObjectBytes(origin));
    const rewritten = [...before].filter(([handle, data]) => Buffer.compare(data, after.get(handle) ?? Buffer.of()));
    const expected = [drawing.modelSpace, changed, erased, ...drawing.origin.implied].map((record) => record?.handle);
    expect(expected).toEqual(expect.arrayContaining(rewritten.map(([handle]) => handle.toString(16).toUpperCase())));

    // Model space lists each member once, and its BLOCK and ENDBLK are not among its entities.
    const { references } = saved.origin.stored.get(Number.parseInt(saved.modelSpace.handle, 16));
    const members = saved.children(saved.modelSpace).map(({ handle }) => Number.parseInt(handle, 16));
    expect(references.filter((handle) => members.includes(handle))).toHaveLength(members.length);

    if (bytes.length < 200_000 || process.env.CADPROOF_TEST_ALL) {
      expect(pointTag((await judged(bytes)).record(added.handle).tags, 10)).toEqual([1, 2, 0]);
    }
  });

  test("an entity keeps its material, and one that is only listed is not rewritten", async () => {
    const drawing = await open("acadsharp/sample_AC1032.dwg");
    for (const handle of ["E00", "D65"]) setProps(drawing, drawing.record(handle), { color: 3 });
    const { bytes, losses } = writeDwg(drawing);
    expect(losses).toEqual([expect.stringMatching(/^3DSOLID D65: the change/)]);
    expect(readDwg(bytes, "").origin.stored.get(0xe00).references).toContain(0xdc0);
  });

  test.skipIf(!hasEzdxf)("saved as DXF, each passes ezdxf's audit", async () => {
    const folder = folderWith();
    const paths = [];
    for (const name of sharedDrawings(".dwg").filter(
      (name) => process.env.CADPROOF_TEST_ALL || !/AC101|AC1021/.test(name),
    )) {
      paths.push((await saveDrawing(await open(name), join(folder, `${paths.length}.dxf`))).path);
    }
    // dimstyle-vars.dwg itself has two leaders with one vertex.
    const problems = audit(...paths).flatMap((result) => result.problems);
    expect(problems.filter((problem) => !/LEADER\(#1E[14]\)/.test(problem))).toEqual([]);
  });
});
