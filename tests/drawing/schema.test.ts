import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { nearestIndex, rgbOfIndex } from "../../src/drawing/objects/colors.ts";
import {
  completeTags,
  createEntity,
  createTableRecord,
  expandedTags,
  getProp,
  propsOf,
  setProps,
  writeTags,
} from "../../src/drawing/objects/index.ts";
import { boundsOf } from "../../src/drawing/shapes/shape.ts";
import { addBlock } from "../../src/drawing/structure/blocks.ts";
import { sameTags, tagValue, tagValues } from "../../src/formats/tags.ts";
import { blankDrawing, openDrawing } from "../../src/storage/open.ts";
import { hasShared, sharedPath } from "../support/files.ts";

const near = (values) => values.map((value) => (Array.isArray(value) ? near(value) : expect.closeTo(value, 6)));

describe("entities from properties", () => {
  it.each([
    ["line", { start: "0,0", end: "3，4" }, { length: 5, layer: "0", color: 256 }],
    ["circle", { center: [1, 2], diameter: 4 }, { radius: 2, center: [1, 2, 0] }],
    ["arc", { center: "0,0", radius: 1, startAngle: -90, endAngle: 90 }, { startAngle: 270, totalAngle: 180 }],
    ["polyline", { points: "0,0;6,0;6,4;0,4", closed: "true", width: 0.5 }, { area: 24, length: 20, width: 0.5 }],
    ["polyline", { points: "0,0;2,0", bulges: "1" }, { length: expect.closeTo(Math.PI) }],
    ["polyline3d", { points: "0,0,0;0,3,4" }, { length: 5, vertexCount: 2 }],
    ["ellipse", { center: "0,0", majorAxis: "2,0", minorRadius: 1 }, { ratio: 0.5, endAngle: 360 }],
    [
      "spline",
      { points: "0,0;1,1;2,0" },
      {
        fitPoints: [
          [0, 0, 0],
          [1, 1, 0],
          [2, 0, 0],
        ],
        degree: 3,
      },
    ],
    ["spline", { controlPoints: "0,0;1,1;2,0" }, { degree: 2, knots: expect.objectContaining({ length: 6 }) }],
    ["xline", { start: "1,1", through: "1,5" }, { direction: [0, 1, 0] }],
    [
      "text",
      { position: "1,2", text: "客厅", alignment: "middle-center" },
      { position: [1, 2, 0], alignmentPoint: [1, 2, 0], height: 2.5 },
    ],
    [
      "mtext",
      { position: "1,2", text: "a\n{\\C1;b}", rotation: 90 },
      { text: "a\\P{\\C1;b}", plainText: "a\nb", rotation: 90 },
    ],
    [
      "point",
      { position: "1,2,3", color: "#ff0000", lineWeight: 0.5 },
      { color: "#FF0000", colorIndex: 1, lineWeight: 0.5 },
    ],
    ["circle", { center: "5,0", radius: 1, normal: "0,0,-1" }, { center: [5, 0, 0] }],
    [
      "solid",
      { points: "0,0;1,0;0,1" },
      {
        points: [
          [0, 0, 0],
          [1, 0, 0],
          [0, 1, 0],
          [0, 1, 0],
        ],
      },
    ],
    ["viewport", { center: "0,0", width: 20, height: 10, scale: "1:100" }, { viewHeight: 1000 }],
  ])("%s %j", (type, given, expected) => {
    const drawing = blankDrawing();
    const props = JSON.parse(JSON.stringify(propsOf(drawing, createEntity(drawing, type, given))));
    expect(props).toMatchObject(expected);
  });

  it.each([
    ["circle", { center: "0,0" }, /needs radius/],
    ["circle", { center: "0,0", radius: -1 }, /radius must be greater than 0/],
    ["line", { start: "0", end: "1,1" }, /start cannot be/],
    ["line", { start: "0,0", end: "1,1", colr: 1 }, /no property "colr"/],
    ["line", { start: "0,0", end: "1,1", layer: "NEW", linetype: "NOPE" }, /no linetype named "NOPE"/],
    ["line", { start: "0,0", end: "1,1", layer: "a/b" }, /not a valid layer name/],
    ["polyline", { points: "0,0,0;1,1,1" }, /share one z/],
    ["polyline", {}, /needs points/],
    ["insert", { name: "NONE", position: "0,0" }, /no block named/],
  ])("refuses %s %j, and changes nothing", (type, given, message) => {
    const drawing = blankDrawing();
    expect(() => createEntity(drawing, type, given)).toThrow(message);
    expect(drawing.journal.changesSince(drawing.journal.opening)).toEqual([]);
  });

  it("takes the current settings, unless told ByLayer", () => {
    const drawing = blankDrawing();
    drawing.variables.set("CECOLOR", 3);
    expect(getProp(drawing, createEntity(drawing, "point", { position: "0,0" }), "color")).toBe(3);
    expect(getProp(drawing, createEntity(drawing, "point", { position: "0,0", color: "bylayer" }), "color")).toBe(256);
  });

  it("places attributes on an insert, and carries them with it", () => {
    const drawing = blankDrawing();
    createEntity(drawing, "attdef", { tag: "no", position: "1,0", height: 1, text: "?" }, addBlock(drawing, "B"));
    const insert = createEntity(drawing, "insert", { name: "b", position: "10,0", scale: 2, attributes: "no=7" });
    expect(getProp(drawing, insert, "attributes")).toEqual({ NO: "7" });
    setProps(drawing, insert, { rotation: 90 });
    expect(propsOf(drawing, drawing.subEntities(insert)[0])).toMatchObject({
      position: near([10, 2, 0]),
      height: 2,
      rotation: 90,
    });
    expect(() => createEntity(drawing, "insert", { name: "B", position: "0,0" }, drawing.block("B"))).toThrow(
      /hold itself/,
    );
  });
});

describe("table records", () => {
  it("keeps a layer off when its colour changes", () => {
    const drawing = blankDrawing();
    const layer = createTableRecord(drawing, "layer", { name: "WALL", on: false });
    setProps(drawing, layer, { color: "red" });
    expect(tagValue(layer.tags, 62)).toBe(-1);
    expect(() => createTableRecord(drawing, "layer", { name: "wall" })).toThrow(/already exists/);
  });

  it("renames a layer wherever it is named", () => {
    const drawing = blankDrawing();
    const layer = createTableRecord(drawing, "layer", { name: "A", current: true });
    const point = createEntity(drawing, "point", { position: "0,0" });
    setProps(drawing, layer, { name: "墙" });
    expect([getProp(drawing, point, "layer"), drawing.variables.get("CLAYER")]).toEqual(["墙", "墙"]);
  });

  it("knows the colour index", () => {
    expect([10, 11, 30, 52, 150, 250].map(rgbOfIndex)).toEqual([
      0xff0000, 0xff7f7f, 0xff7f00, 0xcccc00, 0x007fff, 0x333333,
    ]);
    expect(nearestIndex(0x0000fe)).toBe(5);
  });
});

describe("lists of groups", () => {
  const POLYLINE = [
    [0, "LWPOLYLINE"],
    [100, "AcDbEntity"],
    [100, "AcDbPolyline"],
    [90, 2],
    [10, [0, 0]],
    [10, [1, 0]],
  ];
  const made = (drawing, tags) => drawing.add(tags[0][1], completeTags(drawing, tags));

  it.each([
    [
      [
        [0, "LINE"],
        [10, [0, 0]],
      ],
      /needs group 11/,
    ],
    [POLYLINE.filter(([code]) => code !== 100), /subclass markers/],
    [
      [
        [0, "CIRCLE"],
        [10, [0, 0]],
        [40, "1"],
      ],
      /must be a number/,
    ],
    [
      [
        [0, "CIRCLE"],
        [10, [0, 0]],
        [40, 1],
        [62, 300],
      ],
      /from 0 to 257/,
    ],
    [[[0, "BLOB"]], /no DXF type/],
    [[[0, "3DSOLID"]], /unsupported/],
  ])("refuses %j", (tags, message) => expect(() => completeTags(blankDrawing(), tags)).toThrow(message));

  it("lets a new constant width override the widths that entget showed", () => {
    const drawing = blankDrawing();
    const record = made(drawing, POLYLINE);
    const list = expandedTags(record).map((tag) => (tag[0] === 43 ? [43, 2] : tag));
    writeTags(drawing, record, completeTags(drawing, list, record));
    expect(tagValues(expandedTags(record), 41)).toEqual([2, 2]);
  });

  it("keeps what a list leaves out, and takes the last of two values", () => {
    const drawing = blankDrawing();
    const record = made(drawing, [
      [0, "CIRCLE"],
      [40, 2],
      [10, [1, 1]],
      [62, 1],
    ]);
    writeTags(
      drawing,
      record,
      completeTags(
        drawing,
        [
          [62, 1],
          [62, 5],
        ],
        record,
      ),
    );
    expect(propsOf(drawing, record)).toMatchObject({ radius: 2, color: 5 });
  });
});

describe.skipIf(!hasShared)("real drawings", () => {
  const files = hasShared
    ? readdirSync(sharedPath("drawings"), { recursive: true }).filter((file) => file.endsWith(".dxf"))
    : [];
  it.each(files)("%s: every record reads, and survives its own list", async (file) => {
    const drawing = await openDrawing(sharedPath("drawings", file));
    const seen = new Map();
    for (const record of drawing.records()) {
      seen.set(record.type, (seen.get(record.type) ?? 0) + 1);
      if (seen.get(record.type) > 40) continue;
      propsOf(drawing, record);
      expect(
        sameTags(completeTags(drawing, expandedTags(record), record), record.tags),
        `${record.type} ${record.handle}`,
      ).toBe(true);
      if (record.parent?.type === "BLOCK_RECORD") expect(boundsOf(drawing, record).min.some(Number.isNaN)).toBe(false);
    }
  });
});
