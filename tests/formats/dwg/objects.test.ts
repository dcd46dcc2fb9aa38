import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CodePage } from "../../../src/formats/dwg/bits/code-page.ts";
import { MalformedData } from "../../../src/formats/dwg/bits/malformed.ts";
import { BitReader } from "../../../src/formats/dwg/bits/reader.ts";
import {
  decodeObject,
  encodeObject,
  hasValidCrc,
  peekObject,
  restructureObject,
  storedName,
} from "../../../src/formats/dwg/objects/codec.ts";
import { parseTags } from "../../../src/formats/tag-text.ts";
import { tagValue, tagValues, withTag, xdataOf } from "../../../src/formats/tags.ts";

const VERSIONS = ["AC1012", "AC1014", "AC1015", "AC1018", "AC1021", "AC1024", "AC1027", "AC1032"];
const ENTRIES = {
  "1F": "BLOCK_RECORD *Model_Space",
  "1B": "BLOCK_RECORD *Paper_Space",
  "2A": "BLOCK_RECORD Door",
  "2B": "BLOCK_RECORD *D3",
  "2C": "BLOCK_RECORD _Dot",
  10: "LAYER 0",
  FFFFFFFFFFFFFFF0: "LAYER 墙体",
  11: "STYLE Standard",
  12: "APPID ACAD",
  16: "LTYPE Continuous",
  17: "LTYPE Dashed",
  27: "DIMSTYLE Standard",
};

function contextOf(version) {
  const classes = [];
  return {
    version,
    maintenance: 0,
    codePage: CodePage.named("ANSI_936"),
    modelSpace: "1F",
    paperSpace: "1B",
    rootDictionary: "C",
    classOf: (number) => classes[number - 500],
    classNumber(dxfName) {
      if (!classes.some((known) => known.dxfName === dxfName))
        classes.push({ dxfName, cppName: dxfName, isEntity: true });
      return 500 + classes.findIndex((known) => known.dxfName === dxfName);
    },
    nameOf: (handle) => ENTRIES[handle]?.split(" ")[1],
    handleOf: (table, name) =>
      Object.keys(ENTRIES).find((key) => ENTRIES[key].toUpperCase() === `${table} ${name}`.toUpperCase()),
    tableOf: () => undefined,
    objectOf: () => undefined,
    viewportNumber: () => 2,
    nearestIndex: () => 1,
  };
}

const entity = (own) => parseTags(`5=FFFFFFFFFFFFFFF1|330=1F|100=AcDbEntity|8=墙体|6=Dashed|62=3|${own}`);
const stored = (data, context) => ({ data, offset: 0, context });
const store = (type, tags, context, options?, structure = {}) =>
  stored(encodeObject({ type, tags, structure }, context, options), context);
const again = (type, tags, version) => decodeObject(store(type, tags, contextOf(version))).tags;

const cell = (text, span = 1, merged = 0) =>
  `171=1|172=0|173=${merged}|174=0|175=${span}|176=1|177=0|178=0|145=0|1=${text}`;
const TABLE =
  entity(`100=AcDbBlockReference|2=Door|10=1,2,0|100=AcDbTable|342=87|343=2A|11=1,0,0|90=22|91=2|92=2|93=0|94=0|95=0|96=0
  141=5|141=4|142=20|142=30|${cell("门窗表", 2)}|${cell("", 1, 1)}|${cell("M1")}|${cell("900")}|140=2.5`);

/** Tags that every version gives back exactly. */
const SAMPLES = {
  LINE: entity("100=AcDbLine|39=2|10=1,2,3|11=4,5,6|210=0,1,0|1001=ACAD|1000=门|1003=墙体|1005=2A|1010=1,2,3|1071=-5"),
  ARC: entity("100=AcDbCircle|10=1,2,0|40=5|100=AcDbArc|50=30|51=123.456"),
  TEXT: entity("100=AcDbText|10=1,2,3|40=2.5|1=标高 ±0.000 ☃|50=30|41=0.8|72=1|11=5,6,3|100=AcDbText|73=2"),
  LWPOLYLINE: entity("100=AcDbPolyline|90=2|70=129|38=4|10=0,0|40=1|41=2|42=0.5|10=10,0|40=0|41=0"),
  INSERT: entity("100=AcDbMInsertBlock|2=Door|10=1,2,0|41=-1|42=2|50=90|70=2|71=3|44=10|45=20"),
  SPLINE: entity(
    `100=AcDbSpline|210=0,0,1|70=12|71=1|72=4|73=2|74=0|42=1e-9|43=1e-9|40=0|40=0|40=1|40=1|10=0,0,0|41=1|10=4,3,0|41=2`,
  ),
  HATCH:
    entity(`100=AcDbHatch|10=0,0,2|210=0,0,1|2=ANSI31|70=0|71=1|91=2|92=3|72=1|73=1|93=2|10=0,0|42=1|10=9,0|42=1|97=1|330=AB
    92=0|93=2|72=1|10=1,1|11=3,1|72=2|10=2,1|40=1|50=0|51=180|73=1|97=0|75=0|76=1|52=0|41=1|77=0|78=1|53=45|43=0|44=0|45=-2|46=2
    79=2|49=3|49=-1|98=1|10=4,1`),
  "3DFACE": entity("100=AcDbFace|10=0,0,1|11=1,0,0|12=1,1,0|13=0,1,5|70=5"),
  LTYPE:
    parseTags(`5=30|330=5|100=AcDbSymbolTableRecord|100=AcDbLinetypeTableRecord|2=煤气|70=0|3=--GAS--|72=65|73=3|40=0.9
    49=0.5|74=0|49=-0.2|74=2|75=0|340=11|46=0.1|50=30|44=-0.1|45=-0.05|9=煤气
    49=-0.2|74=2|75=0|340=11|46=0.1|50=0|44=0|45=0|9=GAS`),
  SORTENTSTABLE: parseTags("5=31|330=32|100=AcDbSortentsTable|330=1F|331=AB|5=FFFFFFFFFFFFFFF2"),
};

describe.each(VERSIONS)("%s", (version) => {
  test("tags alone are enough, and come back as they were", () => {
    for (const [type, tags] of Object.entries(SAMPLES)) expect(again(type, tags, version), type).toEqual(tags);
  });

  test("an object can be placed without decoding it", () => {
    const object = store("LINE", SAMPLES.LINE, contextOf(version), {}, { previous: "0", next: "AB" });
    expect(peekObject(object)).toMatchObject({
      type: "LINE",
      isEntity: true,
      handle: "FFFFFFFFFFFFFFF1",
      owner: "1F",
      next: version < "AC1018" ? "AB" : undefined,
      end: object.data.length,
    });
    expect(hasValidCrc(object.data, 0, version)).toBe(true);
    expect(hasValidCrc(Buffer.from(object.data).fill(7, 30, 31), 0, version)).toBe(false);
    expect(storedName(store("LTYPE", SAMPLES.LTYPE, contextOf(version)))).toBe("煤气");
  });

  test("a table keeps its cells, sizes and merged ranges", () => {
    const tags = again("ACAD_TABLE", TABLE, version);
    expect(tagValues(tags, version < "AC1021" ? 1 : 302)).toEqual(["门窗表", "", "M1", "900"]);
    expect([141, 142, 173, 175, 140].map((code) => tagValues(tags, code))).toEqual([
      [5, 4],
      [20, 30],
      [0, 1, 0, 0],
      [2, 1, 1, 1],
      [2.5],
    ]);
  });

  test("a viewport keeps its view, which up to R14 is in xdata", () => {
    const view = "12=5,6|17=1,2,3|45=250|51=30|331=10|90=33056";
    const tags = again("VIEWPORT", entity(`100=AcDbViewport|10=1,2,0|40=100|41=50|${view}`), version);
    expect(tags).toEqual(expect.arrayContaining([...parseTags(view)]));
    expect(xdataOf(tags, "ACAD")?.[0]).toEqual(version < "AC1015" ? [1000, "MVIEW"] : undefined);
  });
});

describe("what a version cannot hold", () => {
  const line = (extra) => [
    ...parseTags("5=40|330=1F|100=AcDbEntity|8=0|100=AcDbLine|10=0,0,0|11=1,1,0"),
    ...parseTags(extra),
  ];

  test.each([
    ["AC1015", "LINE", "420=255", /A 2000 DWG cannot hold the LINE 40: it has no place for group 420/],
    ["AC1014", "LINE", "370=35", /group 370/],
    ["AC1032", "LINE", "140=7", /group 140/],
    ["AC1032", "LINE", "6=Dotted", /the table LTYPE has no entry "Dotted"/],
    ["AC1032", "LINE", "1001=OTHER|1070=1", /the table APPID has no entry "OTHER"/],
    ["AC1032", "LINE", "60=70000", /the value 70000 does not fit/],
    ["AC1032", "TCH_WALL", "40=1", /TCH_WALL 40: cadproof does not know how this type is stored/],
    ["AC1032", "3DSOLID", "290=1", /ACIS data/],
  ])("%s refuses a %s with %s", (version, type, extra, message) => {
    expect(() => store(type, line(extra), contextOf(version))).toThrow(message);
  });

  test("is reported instead, when that is asked for", () => {
    const lost = [];
    const object = store("LINE", line("62=5|420=255"), contextOf("AC1015"), { onLoss: (tags) => lost.push(...tags) });
    expect(lost).toEqual([[420, 255]]);
    expect(tagValue(decodeObject(object).tags, 62)).toBe(5);
  });

  test("the variables that 2000 replaced are carried over both ways", () => {
    const style = (own) =>
      parseTags(`105=27|330=A|100=AcDbSymbolTableRecord|100=AcDbDimStyleTableRecord|2=Standard|70=0|${own}`);
    const [old, recent] = [style("6=_Dot|270=6|287=4|340=11"), style("276=2|277=4|279=1|340=11|343=2C")];
    expect(again("DIMSTYLE", old, "AC1015")).toEqual(recent);
    expect(again("DIMSTYLE", recent, "AC1014")).toEqual(expect.arrayContaining(old));
  });

  test("a leader shows the corner of its hookline, and does not store it", () => {
    const leader = (points) =>
      entity(`100=AcDbLeader|3=Standard|73=0|74=0|${points}|1001=ACAD|1000=DSTYLE|1002={|1070=41|1040=2|1002=}`);
    const [bare, hooked] = [leader("76=2|10=0,0,0|10=9,9,0"), leader("75=1|76=3|10=0,0,0|10=7,9,0|10=9,9,0")];
    expect(again("LEADER", bare, "AC1015")).toEqual(hooked);
    expect(store("LEADER", hooked, contextOf("AC1015")).data).toEqual(store("LEADER", bare, contextOf("AC1015")).data);
  });

  test("a dictionary's entry that points at nothing is not shown, and keeps its bits", () => {
    const context = contextOf("AC1015");
    const original = store("DICTIONARY", parseTags("5=D|330=C|100=AcDbDictionary|3=GONE|350=0|3=A|350=2A"), context);
    const object = decodeObject(original);
    expect(tagValues(object.tags, 3)).toEqual(["A"]);
    expect(encodeObject(object, context, { original })).toEqual(original.data);
  });

  test("an attribute's embedded text becomes its plain text before 2018", () => {
    const tags = entity(`100=AcDbText|10=0,0,0|40=2|1=|100=AcDbAttribute|280=0|2=NO|70=0|280=1|71=2|72=0|11=0,0,0
      101=Embedded Object|10=0,0,0|40=2|41=0|46=0|71=1|72=5|1=A-12|73=1|44=1`);
    expect(again("ATTRIB", tags, "AC1032")).toEqual(tags);
    expect(tagValues(again("ATTRIB", tags, "AC1027"), 1)).toEqual(["A-12"]);
  });
});

describe("what no tag shows", () => {
  test("is taken from the original", () => {
    const context = contextOf("AC1027");
    const text = entity("100=AcDbMText|10=0,0,0|40=2|41=0|71=1|72=1|1=a");
    const original = store("MTEXT", [...text, [42, 12.5], [43, 3.5]], context);
    const { tags } = decodeObject(original);
    expect(store("MTEXT", tags, context, { original }).data).toEqual(original.data);
    expect(store("MTEXT", tags, context).data).not.toEqual(original.data);
  });

  test("the rank of an erased entity in a draw order is kept, and not shown", () => {
    const context = contextOf("AC1027");
    const original = store("SORTENTSTABLE", [...SAMPLES.SORTENTSTABLE, ...parseTags("331=0|5=AC")], context);
    const { tags } = decodeObject(original);
    expect(tags).toEqual(SAMPLES.SORTENTSTABLE);
    expect(store("SORTENTSTABLE", tags, context, { original }).data).toEqual(original.data);
  });

  test("an edit of one cell leaves the rest of a table as it was", () => {
    const context = contextOf("AC1032");
    const original = store("ACAD_TABLE", TABLE, context);
    const { tags } = decodeObject(original);
    const edited = tags.map(([code, value]) => [code, value === "M1" ? "M2" : value]);
    expect(decodeObject(store("ACAD_TABLE", edited, context, { original })).tags).toEqual(edited);
  });
});

describe("an entity of an unknown class", () => {
  const WALL = entity(
    `100=AcDbProxyEntity|90=498|91=500|95=31|70=0|160=2|310=ABCD|162=2|311=80|161=12|310=1230|330=AB|360=AC|94=0`,
  );

  test("can change its layer and colour, and keeps its bits, graphics and pointers", () => {
    const context = contextOf("AC1027");
    const original = store("TCH_WALL", WALL, context);
    expect(decodeObject(original)).toMatchObject({ type: "TCH_WALL", opaque: true, tags: WALL });
    const edited = withTag(withTag(WALL, 8, "0"), 62, 1);
    expect(decodeObject(store("TCH_WALL", edited, context, { original })).tags).toEqual(edited);
  });

  test("travels through an older version as a proxy, and loses nothing", () => {
    const older = decodeObject(store("TCH_WALL", WALL, contextOf("AC1015")));
    expect(older.type).toBe("ACAD_PROXY_ENTITY");
    expect(again(older.type, older.tags, "AC1027")).toEqual(WALL);
  });

  test("can be given other neighbours", () => {
    const context = contextOf("AC1015");
    const tags = entity("100=AcDbProxyEntity|90=498|91=500|95=23|70=0|93=12|310=1230|330=AB|94=0");
    const original = store("TCH_WALL", tags, context, {}, { previous: "AA", next: "0" });
    const relinked = decodeObject(stored(restructureObject(original, { next: "FFFFFFFFFFFFFFF2" }), context));
    expect(relinked).toMatchObject({ type: "TCH_WALL", tags, structure: { previous: "AA", next: "FFFFFFFFFFFFFFF2" } });
  });
});

test("a damaged object is decoded or reported as damaged, and nothing else", () => {
  const objects = VERSIONS.flatMap((version) =>
    Object.entries({ ...SAMPLES, ACAD_TABLE: TABLE }).map(([type, tags]) => store(type, tags, contextOf(version))),
  );
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const property = fc.property(fc.constantFrom(...objects), damage, (object, changes) => {
    const data = Buffer.from(object.data);
    for (const [place, byte] of changes) data[place % data.length] = byte;
    try {
      expect(decodeObject({ ...object, data }).tags.length).toBeGreaterThan(0);
    } catch (error) {
      expect(error).toBeInstanceOf(MalformedData);
    }
  });
  fc.assert(property, { seed: 16, numRuns: 3000 });
});

test("the ends of a hatch's elliptical edge are stored as parameters, and shown as angles", () => {
  const tags =
    entity(`100=AcDbHatch|10=0,0,0|210=0,0,1|2=SOLID|70=1|71=0|91=1|92=1|93=1|72=3|10=0,0|11=3,0|40=0.5|50=45|51=360
    73=1|97=0|75=0|76=1|98=0`);
  const object = store("HATCH", tags, contextOf("AC1015"));
  const doubleAt = (bit) => new BitReader(object.data, bit).rawDouble();
  const doubles = Array.from({ length: object.data.length * 8 - 64 }, (_, bit) => doubleAt(bit));
  expect(doubles).toContainEqual(expect.closeTo(Math.atan(2), 12));
  expect([50, 51].map((code) => tagValue(decodeObject(object).tags, code))).toEqual([expect.closeTo(45, 9), 360]);
});

test("a light keeps the colour that a DXF of 2000 gives in a second group 90", () => {
  const light = entity(`100=AcDbLight|90=1|1=Lamp|70=2|290=1|90=${0xc3000005 | 0}|291=0|40=1`);
  expect(["AC1015", "AC1032"].map((version) => tagValue(again("LIGHT", light, version), 63))).toEqual([5, 5]);
});
