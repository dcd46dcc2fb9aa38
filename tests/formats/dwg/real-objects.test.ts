// Real files are the oracle. CADPROOF_TEST_DWG_CORPUS names a folder of further drawings, all of whose objects are tried.
import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { describe, expect, test } from "vitest";
import { boundsOf } from "../../../src/drawing/shapes/shape.ts";
import { decodeObject, decodeShape, encodeObject } from "../../../src/formats/dwg/objects/codec.ts";
import { numberTag, sameTags, withoutTags, xdataIndex } from "../../../src/formats/tags.ts";
import { boxOf } from "../../../src/geometry/box.ts";
import { readDwg } from "../../../src/storage/dwg/read.ts";
import { writeDwg } from "../../../src/storage/dwg/write.ts";
import { readDxf } from "../../../src/storage/dxf/read.ts";
import { remembered } from "../../../src/text/glyph.ts";
import { DWG_VERSIONS } from "../../support/dwg-fixtures.ts";
import { JUDGES } from "../../support/dwg-judges.ts";
import { firstDifference, openObjects } from "../../support/dwg-objects.ts";
import { comparable, differingGroups, sharedRecords, twinDifferences } from "../../support/dwg-twins.ts";
import { hasShared, sharedPath } from "../../support/files.ts";
import { judged } from "../../support/libredwg.ts";

const CORPUS = process.env.CADPROOF_TEST_DWG_CORPUS;
const drawingsIn = (cwd) => globSync("**/*.dwg", { cwd, absolute: true, caseSensitiveMatch: false }).sort();
/** The site plan is large, and has no type that the others lack. */
const officeDrawings = () => drawingsIn(sharedPath("office")).filter((path) => !path.endsWith("site-plan.dwg"));
const isReadable = (bytes) => /^AC10(1[2-9]|[23])/.test(bytes.toString("latin1", 0, 6));

/** For each type, how many objects there are, and those that do not get their own bits back. */
function encodeAgain(paths, mostOfOneType) {
  const types = new Map();
  for (const path of paths) {
    const bytes = readFileSync(path);
    if (!isReadable(bytes)) continue;
    const { heads, stored, context } = openObjects(bytes);
    const seen = new Map();
    for (const { handle, type } of heads) {
      if (seen.set(type, (seen.get(type) ?? 0) + 1).get(type) > mostOfOneType) continue;
      const original = stored(handle);
      const object = decodeObject(original);
      const name = object.opaque ? "(kept as bits)" : type;
      const tally = types.get(name) ?? types.set(name, { count: 0, differing: [] }).get(name);
      tally.count++;
      if (firstDifference(original, encodeObject(object, context, { original })) >= 0)
        tally.differing.push(`${path} ${handle}`);
    }
  }
  return types;
}

test.skipIf(!hasShared)(
  "decoding and encoding gives each object's own bits",
  () => {
    const types = encodeAgain([...drawingsIn(sharedPath("drawings")), ...officeDrawings()], 5);
    expect([...types.values()].flatMap(({ differing }) => differing)).toEqual([]);
    const described = [
      "ACAD_TABLE",
      "FIELD",
      "MULTILEADER",
      "BLOCKVISIBILITYPARAMETER",
      "DIMASSOC",
      "MATERIAL",
      "3DSOLID",
    ];
    expect([...types.keys()]).toEqual(expect.arrayContaining(described));
  },
  60_000,
);

test.skipIf(!hasShared)(
  "the shape of an entity, decoded by itself, has the groups that the whole entity has",
  () => {
    let count = 0;
    for (const path of drawingsIn(CORPUS ?? sharedPath("drawings"))) {
      const bytes = readFileSync(path);
      if (!isReadable(bytes)) continue;
      const { heads, stored } = openObjects(bytes);
      for (const { handle } of heads) {
        const shape = decodeShape(stored(handle));
        if (!shape) continue;
        const { tags } = decodeObject(stored(handle));
        const start = tags.findIndex(([code, value]) => code === 100 && value !== "AcDbEntity");
        const whole = [...tags.filter(([code]) => code === 60), ...tags.slice(start, xdataIndex(tags))];
        if (!sameTags(withoutTags(shape, 330), withoutTags(whole, 330))) expect.fail(`${path} ${handle}`);
        count++;
      }
    }
    expect(count).toBeGreaterThan(500);
  },
  600_000,
);

test.skipIf(!hasShared)(
  "the corners of a straight entity, read by themselves, give the box that the whole entity has",
  () => {
    const types = new Set();
    const samples = ["office/openingdesign/A102-2019-10.dwg", "drawings/acadsharp/sample_AC1014.dwg"];
    for (const path of CORPUS ? drawingsIn(CORPUS) : samples.map((name) => sharedPath(name))) {
      const bytes = readFileSync(path);
      if (!isReadable(bytes)) continue;
      const drawing = readDwg(bytes, path);
      for (const entity of drawing.records()) {
        const corners = entity.storedCorners();
        if (!corners) continue;
        const [own, whole] = [boxOf(corners), numberTag(entity.tags, 60) ? boxOf([]) : boundsOf(drawing, entity)];
        const isSame = (side) =>
          own[side].every((at, i) => at === whole[side][i] || Math.abs(at - whole[side][i]) < 1e-6);
        if (!isSame("min") || !isSame("max")) expect.fail(`${path} ${entity.handle}`);
        types.add(entity.type);
      }
    }
    expect([...types].sort()).toEqual(["HATCH", "LINE", "LWPOLYLINE"]);
  },
  600_000,
);

test.skipIf(!CORPUS)(
  "so it does for 99.9% of each type in a corpus",
  () => {
    const types = [...encodeAgain(drawingsIn(CORPUS), Number.POSITIVE_INFINITY)];
    const count = types.reduce((sum, [, tally]) => sum + tally.count, 0);
    const differing = types.flatMap(([, tally]) => tally.differing);
    console.log(
      `${count} objects of ${types.length - 1} described types; ${new Map(types).get("(kept as bits)").count} kept as bits`,
      differing,
    );
    expect(types.filter(([, tally]) => tally.differing.length > tally.count / 1000).map(([type]) => type)).toEqual([]);
  },
  3_600_000,
);

/** Each pair, with the records in which the two files themselves differ, such as the saved view and the file's own name. */
const SAVED_APART = {
  BLOCKLINEARPARAMETER: ["94", "250", "296"],
  BLOCKVISIBILITYPARAMETER: ["2EC"],
  geoloc: ["94"],
  sample_AC1018: ["A3", "6B2", "D09"],
  sample_AC1032: ["434", "D09"],
};

const twinsOf = remembered((name) => {
  const bytesOf = (ending) => readFileSync(sharedPath("drawings/acadsharp", name + ending));
  return [readDwg(bytesOf(".dwg"), name), readDxf(bytesOf(name.startsWith("sample") ? "_ascii.dxf" : ".dxf"), name)];
});

describe.skipIf(!hasShared)("twins", () => {
  test.each(Object.keys(SAVED_APART))(
    "%s give the same entget for each handle that they share, or else LibreDWG reads the DWG as we do",
    async (name) => {
      const [drawing, twin] = twinsOf(name);
      const differences = await twinDifferences(drawing, twin, [() => judged(drawing.origin.bytes)]);
      const causes = differences.map(({ record, cause }) => [record.handle, cause]);
      expect(causes.sort()).toEqual(SAVED_APART[name].map((handle) => [handle, "files"]).sort());
      expect(sharedRecords(drawing, twin).length).toBeGreaterThan(140);
    },
  );

  test.each(["sample_AC1018", "sample_AC1032"])("%s give the same object from the DXF's tags alone", (name) => {
    const [drawing, twin] = twinsOf(name);
    const context = drawing.origin.objects;
    const differing = sharedRecords(drawing, twin).filter((record) => {
      const { handle, type } = record;
      if (SAVED_APART[name].includes(handle)) return false;
      const data = encodeObject({ ...context.objectOf(handle), tags: twin.record(handle).tags }, context, {
        onLoss: () => expect(type).toBe("SHAPE"),
      });
      const [own, written] = [context.find(handle), { data, offset: 0, context }].map((stored) =>
        comparable(drawing, record, twin, decodeObject(stored).tags),
      );
      return differingGroups(own, written).length > 0;
    });
    expect(differing.map(({ type, handle }) => `${type} ${handle}`)).toEqual([]);
  });

  test("agree with AutoCAD on which multileader style is annotative, where the specification does not", () => {
    const flags = twinsOf("sample_AC1032").map((drawing) =>
      drawing
        .objects()
        .flatMap(({ type, tags }) => (type === "MLEADERSTYLE" ? numberTag(tags, 296) : []))
        .sort(),
    );
    expect(flags).toEqual([flags[1], expect.arrayContaining([0, 1])]);
  });
});

const JUDGED_TYPES =
  /^(LINE|ARC|CIRCLE|ELLIPSE|POINT|SOLID|3DFACE|RAY|XLINE|LWPOLYLINE|VERTEX|TEXT|INSERT|DIMENSION|HATCH|MLINE|MESH|IMAGE|WIPEOUT|MULTILEADER)$/;
/** The numbers with decimals in a judge's description, which are the same in every version. */
const measuresIn = (description = "") =>
  (description.replace(/\n1001=.*|\n310=[^\n]*/gs, "").match(/-?\d+\.\d+(e[-+]?\d+)?/gi) ?? [])
    .map((text) => Number(Number(text).toFixed(4)) + 0)
    .filter((value) => value % 1 !== 0);

// The judges take some seconds for each of these files.
test.skipIf(!hasShared || !process.env.CADPROOF_TEST_ALL).each(DWG_VERSIONS)(
  "both judges read a %s file made from a DXF's tags alone as they read AutoCAD's own",
  async (version) => {
    const twin = readDxf(readFileSync(sharedPath("drawings/acadsharp/sample_AC1032_ascii.dxf")), "twin");
    // LibreDWG crashes on a TABLECONTENT of 2004, even in a file of AutoCAD's.
    for (const table of twin.entities().filter(({ type }) => type === "ACAD_TABLE" && version === "AC1018"))
      twin.remove(table);
    const ours = Buffer.from(writeDwg(twin, version).bytes);
    const own = readFileSync(
      sharedPath(
        `drawings/acadsharp/sample_${version < "AC1015" ? "AC1014" : version < "AC1021" ? "AC1015" : "AC1021"}.dwg`,
      ),
    );
    const handles = openObjects(ours).heads.flatMap(({ type, handle }) => (JUDGED_TYPES.test(type) ? [handle] : []));
    for (const [judge, sees] of Object.entries(JUDGES)) {
      const [expected, found] = [await sees(own, handles), await sees(ours, handles)];
      // AutoCAD reshapes the multileader B27 for a version that has no vertical attachment.
      const shared = handles.filter((handle) => expected.has(handle) && handle !== "B27");
      const differing = shared.filter(
        (handle) =>
          !found.has(handle) || String(measuresIn(found.get(handle))) !== String(measuresIn(expected.get(handle))),
      );
      expect.soft(differing, judge).toEqual([]);
      expect(shared.length).toBeGreaterThan(200);
    }
  },
  60_000,
);
