import { describe, expect, test } from "vitest";
import { addCurve } from "../../src/drawing/objects/curve-records.ts";
import { curveOf } from "../../src/drawing/shapes/shape.ts";
import { addBoundary } from "../../src/editing/boundary.ts";
import { explodeEntity } from "../../src/editing/explode.ts";
import { cornerEntities, cornerPolyline } from "../../src/editing/fillet.ts";
import { joinEntities } from "../../src/editing/join.ts";
import { offsetToward } from "../../src/editing/offset.ts";
import { stretchEntities } from "../../src/editing/stretch.ts";
import { breakEntity, extendEntity, lengthenEntity, trimEntity } from "../../src/editing/trim.ts";
import { arc, circle, ellipse, line, polyline } from "../../src/geometry/curve.ts";
import { endPoint, pointAtShare, startPoint } from "../../src/geometry/evaluate.ts";
import { curveArea, curveLength } from "../../src/geometry/measure.ts";
import { splineThrough } from "../../src/geometry/spline.ts";
import { blankDrawing } from "../../src/storage/open.ts";
import { between, curve, expectPoint, forAll, rectangle, room } from "../geometry/arbitraries.ts";

const PI = Math.PI;
const at = (x, y, z = 0) => [x, y, z];
const segment = (x1, y1, x2, y2) => line(at(x1, y1), at(x2, y2));
const rounded = (value) => Math.round(value * 1e6) / 1e6 + 0;

function draw(...curves) {
  const drawing = blankDrawing();
  const records = curves.map((c) => addCurve(drawing, c));
  const shape = (record) => curveOf(drawing, record);
  const ends = (record) =>
    [startPoint(shape(record)), endPoint(shape(record))].flatMap(([x, y]) => [rounded(x), rounded(y)]);
  const totalLength = () => drawing.entities().reduce((total, record) => total + curveLength(shape(record)), 0);
  return { drawing, records, shape, ends, totalLength };
}

describe("trim and extend", () => {
  test("trimming the middle of a line leaves two, and edges cut from any height", () => {
    const { drawing, records, ends } = draw(segment(0, 0, 10, 0), circle(at(5, 0, 9), 2));
    const pieces = trimEntity(drawing, records[0], at(5, 0), records);
    expect(pieces.map(ends)).toEqual([
      [0, 0, 3, 0],
      [7, 0, 10, 0],
    ]);
    expect(pieces[0]).toBe(records[0]);
  });
  test("a trimmed circle is an arc, and must be cut twice", () => {
    const { drawing, records, ends } = draw(circle(at(0, 0), 2), segment(0, -5, 0, 5), segment(0, 0, 5, 0));
    expect(() => trimEntity(drawing, records[0], at(2, 0), [records[2]])).toThrow("twice");
    const [rest] = trimEntity(drawing, records[0], at(2, 0), [records[1]]);
    expect([rest.type, ...ends(rest)]).toEqual(["ARC", 0, 2, 0, -2]);
  });
  test("a closed polyline keeps the stretch that passes its start", () => {
    const { drawing, records, ends, shape } = draw(rectangle(0, 0, 10, 4), segment(6, -1, 6, 5));
    const [rest] = trimEntity(drawing, records[0], at(10, 2), records);
    expect([...ends(rest), rounded(curveLength(shape(rest)))]).toEqual([6, 4, 6, 0, 16]);
  });
  test("extending goes to the first edge, at the picked end", () => {
    const bent = polyline(
      [
        [1, 9],
        [0, 2],
        [2, 0],
      ],
      false,
      [0, -Math.tan(PI / 8)],
    );
    const { drawing, records, ends } = draw(
      segment(0, 0, 1, 0),
      arc(at(0, 0), 2, 0, 1),
      bent,
      segment(5, -9, 5, 9),
      segment(8, -9, 8, 9),
      segment(0, -1, 0, -9),
    );
    expect(ends(extendEntity(drawing, records[0], at(1, 0), records.slice(3)))).toEqual([0, 0, 5, 0]);
    expect(() => extendEntity(drawing, records[0], at(0, 0), records.slice(3))).toThrow("does not intersect");
    expect(ends(extendEntity(drawing, records[1], at(1, 2), [records[5]]))).toEqual([2, 0, 0, -2]);
    expect(ends(extendEntity(drawing, records[2], at(2, 0), [records[5]]))).toEqual([1, 9, 0, -2]);
  });
  test("a spline extends along its tangent, and an elliptical arc along its ellipse", () => {
    const spline = splineThrough([at(0, 0), at(2, 1), at(4, 2)], { startTangent: at(1, 0), endTangent: at(1, 0) });
    const { drawing, records, ends, shape } = draw(
      spline,
      ellipse(at(0, 0), at(2, 0), 0.5, 0, PI / 2),
      segment(9, -9, 9, 9),
      segment(-3, -9, -3, 9),
    );
    for (const pick of [at(4, 2), at(0, 0)]) extendEntity(drawing, records[0], pick, records.slice(2));
    expect(ends(records[0])).toEqual([-3, 0, 9, 2]);
    expect(curveLength(shape(records[0]))).toBeCloseTo(curveLength(spline) + 8, 7);
    expect(ends(lengthenEntity(drawing, records[1], at(2, 0), curveLength(shape(records[1]))))).toEqual([0, -1, 0, 1]);
  });
  test("lengthening moves the picked end", () => {
    const { drawing, records, ends } = draw(
      polyline([
        [0, 0],
        [4, 0],
        [4, 4],
      ]),
    );
    expect(ends(lengthenEntity(drawing, records[0], at(0, 0), 2))).toEqual([-2, 0, 4, 4]);
    expect(ends(lengthenEntity(drawing, records[0], at(4, 4), -5))).toEqual([-2, 0, 3, 0]);
  });
});

describe("corners", () => {
  const picks = (records, a, b) => [
    { record: records[0], pick: a },
    { record: records.at(-1), pick: b },
  ];
  test("a fillet keeps the picked sides of crossing lines", () => {
    const { drawing, records, ends } = draw(segment(-9, 0, 9, 0), segment(0, -9, 0, 9));
    const link = cornerEntities(drawing, ...picks(records, at(-1, 0), at(0, 1)), { radius: 2 });
    expect([...records, link].map(ends)).toEqual([
      [-9, 0, -2, 0],
      [0, 2, 0, 9],
      [-2, 0, 0, 2],
    ]);
  });
  test("radius 0 makes lines meet, and too large a radius changes nothing", () => {
    const { drawing, records, ends } = draw(segment(0, 0, 3, 0), segment(5, 2, 5, 9));
    expect(() => cornerEntities(drawing, ...picks(records, at(1, 0), at(5, 5)), { radius: 7 })).toThrow("too large");
    cornerEntities(drawing, ...picks(records, at(1, 0), at(5, 5)), { radius: 0 });
    expect(drawing.entities().map(ends)).toEqual([
      [0, 0, 5, 0],
      [5, 0, 5, 9],
    ]);
  });
  test("a chamfer takes its distances in the order of picking", () => {
    const { drawing, records, ends } = draw(segment(0, 0, 9, 0), segment(0, 0, 0, 9));
    expect(ends(cornerEntities(drawing, ...picks(records, at(5, 0), at(0, 5)), { first: 1, second: 3 }))).toEqual([
      1, 0, 0, 3,
    ]);
  });
  test("a line and a circle; parallel lines", () => {
    const { drawing, records, ends } = draw(segment(0, 0, 20, 0), circle(at(0, 5), 3));
    expect(ends(cornerEntities(drawing, ...picks(records, at(9, 0), at(3, 4)), { radius: 2 }))).toEqual([
      2.4, 3.2, 4, 0,
    ]);
    expect(ends(records[0])).toEqual([4, 0, 20, 0]);
    const rails = draw(segment(0, 0, 9, 0), segment(0, 4, 5, 4));
    const cap = cornerEntities(rails.drawing, ...picks(rails.records, at(8, 0), at(4, 4)), { radius: 0 });
    expectPoint(pointAtShare(rails.shape(cap), 0.5), [11, 2]);
    expect(rails.ends(rails.records[1])).toEqual([0, 4, 9, 4]);
  });
  test("a polyline takes in the arc and the line", () => {
    const { drawing, records, ends, totalLength } = draw(
      segment(10, 1, 10, 9),
      polyline([
        [0, 5],
        [0, 0],
        [8, 0],
      ]),
    );
    cornerEntities(drawing, ...picks(records, at(10, 5), at(4, 0)), { radius: 2 });
    expect(drawing.entities().map(ends)).toEqual([[0, 5, 10, 9]]);
    expect(totalLength()).toBeCloseTo(20 + PI, 9);
  });
  test("every corner of a polyline, again and back", () => {
    const { drawing, records, shape } = draw(rectangle(0, 0, 10, 6));
    const areaAfter = (style) => cornerPolyline(drawing, records[0], style) && curveArea(shape(records[0]));
    expect(areaAfter({ radius: 1 })).toBeCloseTo(56 + PI, 9);
    expect(areaAfter({ radius: 3 })).toBeCloseTo(24 + 9 * PI, 9);
    const other = draw(rectangle(0, 0, 10, 6));
    cornerEntities(other.drawing, ...picks(other.records, at(5, 0), at(0, 3)), { first: 2, second: 1 });
    expect(curveArea(other.shape(other.records[0]))).toBeCloseTo(59, 9);
    expect(cornerPolyline(other.drawing, other.records[0], { radius: 50 }).done).toBe(0);
  });
});

describe("break, explode and join", () => {
  test("exploding keeps the length, and joining the parts gives the area back", () =>
    forAll([room], (outline) => {
      const { drawing, records, shape, totalLength } = draw(outline);
      const parts = explodeEntity(drawing, records[0]);
      expect(totalLength()).toBeCloseTo(curveLength(outline), 7);
      const [joined] = joinEntities(drawing, parts.toReversed());
      expect([drawing.entities().length, shape(joined).closed]).toEqual([1, true]);
      expect(curveArea(shape(joined))).toBeCloseTo(curveArea(outline), 6);
    }));
  test("breaking at a point and joining keep the length of any curve", () =>
    forAll([curve, between(0.1, 0.9)], (c, share) => {
      const { drawing, records, totalLength } = draw(c);
      const pieces = breakEntity(drawing, records[0], pointAtShare(c, share));
      expect(totalLength()).toBeCloseTo(curveLength(c), 6);
      joinEntities(drawing, pieces.toReversed());
      expect(drawing.entities().length).toBe(1);
      expect(totalLength()).toBeCloseTo(curveLength(c), 6);
    }));
  test("lines in a row join across a gap; others need a fuzz distance", () => {
    const row = draw(segment(0, 0, 2, 0), segment(9, 0, 5, 0));
    expect(joinEntities(row.drawing, row.records).map(row.ends)).toEqual([[0, 0, 9, 0]]);
    const { drawing, records, totalLength } = draw(segment(0, 0, 4.9, 0), segment(5, 0.1, 5, 5));
    expect(joinEntities(drawing, records)).toEqual([]);
    expect(joinEntities(drawing, records, { fuzz: 0.2 }).map(({ type }) => type)).toEqual(["LWPOLYLINE"]);
    expect(totalLength()).toBeCloseTo(10, 9);
  });
  test("a spline, a line and an elliptical arc join exactly", () => {
    const { drawing, records, totalLength } = draw(
      splineThrough([at(-9, 3), at(-5, 1), at(0, 0)]),
      segment(0, 0, 4, 0),
      ellipse(at(2, 0), at(2, 0), 0.5, 0, 2),
    );
    const before = totalLength();
    expect(joinEntities(drawing, records).map(({ type }) => type)).toEqual(["SPLINE"]);
    expect(totalLength()).toBeCloseTo(before, 7);
  });
});

test("an offset goes to the side of a point, or through it", () => {
  const { drawing, records, shape, ends } = draw(rectangle(0, 0, 10, 10), segment(0, 0, 5, 0));
  expect(offsetToward(drawing, records[0], at(5, 5), 1).map((record) => curveArea(shape(record)))).toEqual([64]);
  expect(offsetToward(drawing, records[1], at(9, 3)).map(ends)).toEqual([[0, 3, 5, 3]]);
});

test("stretching moves only what the window holds", () => {
  const { drawing, records, shape, ends } = draw(rectangle(0, 0, 10, 4), segment(0, 2, 10, 2), circle(at(0, 0), 9));
  stretchEntities(drawing, records, [at(8, -1), at(12, -1), at(12, 5), at(8, 5)], at(5, 0));
  expect([curveArea(shape(records[0])), ends(records[1]), shape(records[2]).center]).toEqual([
    60,
    [0, 2, 15, 2],
    [0, 0, 0],
  ]);
});

test("an entity without subclass markers loses its old shape when it is reshaped", () => {
  const { drawing, ends } = draw();
  const bare = drawing.add("LINE", [
    [100, "AcDbEntity"],
    [8, "0"],
    [10, at(0, 0)],
    [11, at(4, 0)],
    [62, 1],
  ]);
  expect(ends(lengthenEntity(drawing, bare, at(4, 0), 2))).toEqual([0, 0, 6, 0]);
  expect(bare.tags).toContainEqual([62, 1]);
});

test("a boundary is drawn from loose curves", () => {
  const { drawing, records, shape } = draw(circle(at(0, 0), 2), {
    kind: "ray",
    origin: at(0, 0),
    direction: at(1, 0),
    bothWays: true,
  });
  expect(curveArea(shape(addBoundary(drawing, at(0, 1), records)[0]))).toBeCloseTo(2 * PI, 9);
  expect(() => addBoundary(drawing, at(0, 5), records)).toThrow("boundary not found");
});
