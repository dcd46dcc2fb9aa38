import { describe, expect, test } from "vitest";
import { addDimension, overrideDimension, regenerateDimension } from "../../../src/drawing/dimensions/dimension.ts";
import { currentOverrides } from "../../../src/drawing/dimensions/overrides.ts";
import { patternSegments } from "../../../src/drawing/hatches/pattern-fill.ts";
import { patternLines, patternTags, readPatternLines } from "../../../src/drawing/hatches/patterns.ts";
import { addLeader } from "../../../src/editing/leader.ts";
import { numberTag, pointTag, stringTag, withTag } from "../../../src/formats/tags.ts";
import { blankDrawing } from "../../../src/storage/open.ts";
import { encodeDrawing } from "../../../src/storage/save.ts";
import { plainText } from "../../../src/text/plain.ts";

const p = (x, y) => [x, y, 0];
const across = (length) => ({ kind: "linear", first: p(0, 0), second: p(length, 7), location: p(3, 20), rotation: 0 });
const partsOf = (drawing, dimension, type) =>
  drawing.entities(drawing.block(dimension.name)).filter((part) => part.type === type);
const textOf = (drawing, dimension) => plainText(stringTag(partsOf(drawing, dimension, "MTEXT")[0].tags, 1));
const corner = { kind: "angular", firstLine: [p(0, 0), p(10, 0)], secondLine: [p(0, 0), p(10, 10)] };

describe("dimension text", () => {
  test.each([
    ["100", across(100), {}],
    ["12,35", across(12.345), {}],
    ["12.300", across(12.3), { DIMDSEP: 46, DIMDEC: 3, DIMZIN: 0 }],
    ["L=1250 mm", across(12.49), { DIMLFAC: 100, DIMRND: 5, DIMPOST: "L=<> mm" }],
    ["100±0,1", across(100), { DIMTOL: 1, DIMTP: 0.1, DIMTM: 0.1 }],
    ["100+0,2/-0,1", across(100), { DIMTOL: 1, DIMTP: 0.2, DIMTM: 0.1 }],
    ["100,2/99,9", across(100), { DIMLIM: 1, DIMTP: 0.2, DIMTM: 0.1 }],
    ["254 [10,000]", across(254), { DIMALT: 1 }],
    [`1'-5 1/2"`, across(17.5), { DIMLUNIT: 4, DIMFRAC: 2 }],
    ["2×100 通长", { ...across(100), text: "2×<> 通长" }, {}],
    ["50", { kind: "aligned", first: p(0, 0), second: p(30, 40), location: p(0, 30) }, {}],
    ["45°", { ...corner, location: p(20, 5) }, {}],
    ["135°", { ...corner, location: p(0, 20) }, {}],
    ["270°", { kind: "angular3", vertex: p(0, 0), first: p(9, 0), second: p(0, 9), location: p(-9, -9) }, {}],
    ["R5", { kind: "radius", center: p(1, 1), chordPoint: p(4, 5) }, {}],
    ["Ø10", { kind: "diameter", center: p(1, 1), chordPoint: p(4, 5) }, {}],
    ["30", { kind: "ordinate", feature: p(30, 40), leaderEnd: p(30, 60), axis: "x" }, {}],
    ["40", { kind: "ordinate", feature: p(30, 40), leaderEnd: p(60, 45), axis: "y" }, {}],
  ])("%s", (expected, spec, overrides) => {
    const drawing = blankDrawing();
    expect(textOf(drawing, addDimension(drawing, { ...spec, overrides }))).toBe(expected);
  });
});

describe("dimension geometry", () => {
  test("ISO-25 puts the text above the line, and extension lines off the points", () => {
    const drawing = blankDrawing();
    const dimension = addDimension(drawing, across(100));
    expect(numberTag(dimension.tags, 42)).toBe(100);
    expect(pointTag(dimension.tags, 10)).toEqual(p(100, 20));
    expect(pointTag(dimension.tags, 11)).toEqual(p(50, 21.875));
    expect(partsOf(drawing, dimension, "LINE").map(({ tags }) => [pointTag(tags, 10), pointTag(tags, 11)])).toEqual([
      [p(0, 0.625), p(0, 21.25)],
      [p(100, 7.625), p(100, 21.25)],
      [p(2.5, 20), p(97.5, 20)],
    ]);
    expect(partsOf(drawing, dimension, "SOLID")).toHaveLength(2);
  });

  test("text that does not fit goes outside", () => {
    const drawing = blankDrawing();
    expect(pointTag(addDimension(drawing, across(1.25)).tags, 11)[0]).toBeGreaterThan(6);
  });

  test("variables set away from the style become overrides", () => {
    const drawing = blankDrawing();
    expect(currentOverrides(drawing)).toEqual({});
    drawing.variables.set("DIMSCALE", 100);
    drawing.variables.set("DIMBLK", "ArchTick");
    const dimension = addDimension(drawing, across(6000));
    expect(numberTag(partsOf(drawing, dimension, "MTEXT")[0].tags, 40)).toBe(250);
    expect(partsOf(drawing, dimension, "INSERT").map(({ name }) => name)).toEqual(["_ARCHTICK", "_ARCHTICK"]);
    overrideDimension(drawing, dimension, null);
    expect(numberTag(partsOf(drawing, dimension, "MTEXT")[0].tags, 40)).toBe(2.5);
  });

  test("redrawing a copy leaves the original's block alone", () => {
    const drawing = blankDrawing();
    const original = addDimension(drawing, across(100));
    const copy = drawing.add("DIMENSION", withTag(original.tags, 14, p(80, 0)));
    regenerateDimension(drawing, copy);
    expect([textOf(drawing, original), textOf(drawing, copy)]).toEqual(["100", "80"]);
  });

  test("parallel lines are refused before anything is written", () => {
    const drawing = blankDrawing();
    const { revision } = drawing;
    const spec = { ...corner, secondLine: [p(0, 5), p(10, 5)], location: p(5, 2) };
    expect(() => addDimension(drawing, spec)).toThrow("parallel");
    expect(drawing.revision).toBe(revision);
  });

  test.each(["AC1009", "AC1015", "AC1032"])("a dimension is saved whole as %s", async (version) => {
    const drawing = blankDrawing(version);
    addDimension(drawing, across(100));
    expect((await encodeDrawing(drawing, "dxf")).losses).toEqual([]);
  });

  test("a leader is tied to its text", () => {
    const drawing = blankDrawing();
    const leader = addLeader(drawing, { points: [p(0, 0), p(20, 20)], text: "注" });
    const text = drawing.lastEntity(drawing.modelSpace);
    expect(stringTag(leader.tags, 340)).toBe(text.handle);
    expect(pointTag(text.tags, 10)).toEqual(p(23.125, 20.625));
  });
});

describe("hatch patterns", () => {
  const square = (from, to) => [p(from, from), p(to, from), p(to, to), p(from, to)];

  test("ANSI31 is 3.175 apart in a metric drawing", () => {
    const [line] = readPatternLines(patternTags("ansi31", { scale: 2 }));
    expect(line.angle).toBeCloseTo(Math.PI / 4);
    expect(Math.hypot(...line.offset)).toBeCloseTo(6.35);
  });

  test("lines skip islands, and stop at a limit", () => {
    const rings = [square(0.5, 10.5), square(2.5, 4.5)];
    const segments = patternSegments(rings, patternLines("_USER"), 100);
    expect(segments.reduce((sum, [a, b]) => sum + b[0] - a[0], 0)).toBeCloseTo(96);
    expect(patternSegments(rings, patternLines("_USER", { scale: 1e-9 }), 100)).toBeUndefined();
  });

  test("a real pattern that is missing is unsupported, and a made-up one is an error", () => {
    expect(() => patternLines("ESCHER")).toThrow("unsupported");
    expect(() => patternLines("NOPE")).toThrow("no hatch pattern");
  });
});
