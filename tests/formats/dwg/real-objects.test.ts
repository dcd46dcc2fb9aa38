// Real files are the oracle. CADPROOF_TEST_DWG_CORPUS names a folder of further drawings, all of whose objects are tried.
import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { describe, expect, test } from "vitest";
import { decodeObject, encodeObject } from "../../../src/formats/dwg/objects/codec.ts";
import type { Tags } from "../../../src/formats/tags.ts";
import { readDxf } from "../../../src/storage/dxf/read.ts";
import { firstDifference, openObjects } from "../../support/dwg-objects.ts";
import { hasShared, sharedPath } from "../../support/files.ts";

const CORPUS = process.env.CADPROOF_TEST_DWG_CORPUS;
const drawingsIn = (cwd) => globSync("**/*.dwg", { cwd, absolute: true, caseSensitiveMatch: false }).sort();

/** For each type, how many objects there are, and those that do not get their own bits back. */
function encodeAgain(paths, mostOfOneType) {
  const types = new Map();
  for (const path of paths) {
    const bytes = readFileSync(path);
    if (!/^AC10(1[2-9]|[23])/.test(bytes.toString("latin1", 0, 6))) continue;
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
    const types = encodeAgain([...drawingsIn(sharedPath("drawings")), ...drawingsIn(sharedPath("office"))], 12);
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

/** The groups in which a DWG and its DXF twin may differ, since a CAD program works them out when it writes a DXF. */
const WORKED_OUT = {
  SPLINE: [70, 72, 73, 74, 42, 43, 44, 12, 13, 40, 10, 11],
  LEADER: [75, 76, 10, 40, 41],
  SHAPE: [2, 75, 340],
  VIEWPORT: [68, 69],
  TABLE: [70],
  "3DSOLID": [70, 1, 3],
  REGION: [70, 1, 3],
  ACAD_TABLE: [90, 91, 93, 140, 172, 280, 281, 65, 275],
};
/** These differ because the twins were saved one after the other: the helper objects of each save have new handles. */
const SAVED_APART = {
  DICTIONARY: [3, 350, 360],
  XRECORD: [300, 302, 303, 330],
  BLOCK_RECORD: [331],
  ACAD_TABLE: [340],
  MTEXT: [46],
  LTYPE: [74],
  BLOCKGRIPLOCATIONCOMPONENT: [140],
  TABLECONTENT: [330],
  TABLEGEOMETRY: [330],
};

/** AutoCAD brings a dynamic block, a spline and a visual style down to 2004 in one way for a DWG and another for a DXF. */
const DOWNGRADED_APART = ["A7E", "A8E", "434", "A3"];

function comparable(type: string, tags: Tags) {
  const left = new Set([102, 360, 92, 160, 310, ...(WORKED_OUT[type] ?? []), ...(SAVED_APART[type] ?? [])]);
  const end = tags.findIndex(
    ([code, value], index) => code === 1001 && /^(RT[A-Z]|DbSaveVer)/.test(String(tags[index + 1]?.[1] ?? value)),
  );
  const rounded = (value) => (typeof value === "number" ? Number(value.toFixed(5)) + 0 : value);
  return tags
    .slice(0, end < 0 ? undefined : end)
    .filter(([code]) => !left.has(code))
    .map(([code, value]) =>
      [code, typeof value === "object" ? [0, 1, 2].map((axis) => rounded(value[axis] ?? 0)) : rounded(value)].join("="),
    );
}

describe.skipIf(!hasShared).each(["AC1018", "AC1032"])("the twins of %s", (version) => {
  test("have the same groups for each handle that they share, whether read or written from the DXF's tags alone", () => {
    const { heads, stored, context } = openObjects(
      readFileSync(sharedPath(`drawings/acadsharp/sample_${version}.dwg`)),
    );
    const twin = readDxf(readFileSync(sharedPath(`drawings/acadsharp/sample_${version}_ascii.dxf`)), "twin");
    let compared = 0;
    for (const { handle, type } of heads) {
      const [record, object] = [twin.record(handle), decodeObject(stored(handle))];
      if (record?.type !== type || object.opaque || (version === "AC1018" && DOWNGRADED_APART.includes(handle)))
        continue;
      const expected = comparable(type, record.tags);
      expect.soft(comparable(type, object.tags), `${type} ${handle}`).toEqual(expected);
      const data = encodeObject({ ...object, tags: record.tags }, context, {
        onLoss: () => expect(type).toBe("SHAPE"),
      });
      expect
        .soft(comparable(type, decodeObject({ data, offset: 0, context }).tags), `${type} ${handle}`)
        .toEqual(expected);
      compared++;
    }
    expect(compared).toBeGreaterThan(700);
  }, 60_000);
});
