import { describe, expect, test } from "vitest";
import { addDimension } from "../../src/drawing/dimensions/dimension.ts";
import { copyEntity } from "../../src/drawing/objects/copy.ts";
import { addCurve } from "../../src/drawing/objects/curve-records.ts";
import { createEntity, getProp } from "../../src/drawing/objects/index.ts";
import { boundsOf, curveOf, curvesOf, extentsOf } from "../../src/drawing/shapes/shape.ts";
import {
  addToDictionary,
  dictionaryEntry,
  ensureExtensionDictionary,
  extensionDictionary,
} from "../../src/drawing/structure/dictionaries.ts";
import { arrayPolar, arrayRectangular } from "../../src/editing/array.ts";
import { defineBlock, insertBlock } from "../../src/editing/blocks.ts";
import { explodeEntity } from "../../src/editing/explode.ts";
import { hatchEntities } from "../../src/editing/hatch.ts";
import { transformEntities, transformEntity } from "../../src/editing/transform.ts";
import { distanceToCurve } from "../../src/geometry/closest.ts";
import { arc, circle, ellipse, line } from "../../src/geometry/curve.ts";
import { pointAtShare } from "../../src/geometry/evaluate.ts";
import { invert, mirroring, rotation, scaling, transformPoint, translation } from "../../src/geometry/matrix.ts";
import { blankDrawing } from "../../src/storage/open.ts";
import { curve, expectPoint, forAll, rectangle, similarity } from "../geometry/arbitraries.ts";

const O = [0, 0, 0];

/** Points along all of an entity's curves. */
const samples = (drawing, record) =>
  curvesOf(drawing, record).flatMap((c) => [0, 0.3, 0.8].map((share) => pointAtShare(c, share)));

function expectOn(drawing, records, points) {
  const curves = records.flatMap((record) => curvesOf(drawing, record));
  for (const point of points)
    expect(Math.min(...curves.map((c) => distanceToCurve(c, point))), `${records[0].type} at ${point}`).toBeLessThan(
      records[0].type === "HATCH" ? 1e-4 : 1e-6,
    );
}

function door(drawing) {
  const parts = [addCurve(drawing, arc([1, 1, 0], 2, 0, 1.5)), addCurve(drawing, line([1, 1, 0], [3, 1, 0]))];
  const tag = createEntity(drawing, "attdef", { tag: "NO", text: "D1", position: "1,2", height: 1 });
  defineBlock(drawing, "DOOR", [1, 1, 0], [...parts, tag]);
  for (const record of [...parts, tag]) drawing.remove(record);
}

function everyType(drawing) {
  door(drawing);
  const edges = [
    arc(O, 5, 0, Math.PI),
    line([-5, 0, 0], [-5, -2, 0]),
    ellipse([0, -2, 0], [5, 0, 0], 0.4, Math.PI, 0),
    line([5, 0, 0], [5, -2, 0]),
  ];
  return [
    createEntity(drawing, "text", { text: "Room", position: "3,4", rotation: 20, alignment: "MiddleRight" }),
    createEntity(drawing, "mtext", { text: "One\\PTwo", position: "3,4", rotation: 20 }),
    createEntity(drawing, "solid", { points: "0,0;4,0;0,3" }),
    createEntity(drawing, "polyline3d", { points: "0,0,0;4,0,1;0,3,7" }),
    insertBlock(drawing, "DOOR", { position: [5, 6, 0], rotation: 1, scale: [2, 3, 1] }),
    hatchEntities(
      drawing,
      edges.map((edge) => addCurve(drawing, edge)),
      { pattern: "ANSI31" },
    ),
  ];
}

describe("transforms", () => {
  test("carry every curve, and invert", () =>
    forAll([curve, similarity], (c, matrix) => {
      const drawing = blankDrawing();
      const record = addCurve(drawing, c);
      const points = samples(drawing, record);
      transformEntity(drawing, record, matrix);
      expectOn(
        drawing,
        [record],
        points.map((point) => transformPoint(matrix, point)),
      );
      transformEntity(drawing, record, invert(matrix));
      expectPoint(pointAtShare(curveOf(drawing, record), 0.3), pointAtShare(c, 0.3), 1e-6);
    }));

  test("carry text, inserts with attributes, and hatches", () =>
    forAll([similarity], (matrix) => {
      const drawing = blankDrawing();
      for (const record of everyType(drawing)) {
        const points = samples(drawing, record).map((point) => transformPoint(matrix, point));
        transformEntity(drawing, record, matrix, { mirrorText: true });
        expectOn(drawing, [record], points);
      }
    }));

  test("mirrored text stays readable in the mirrored place", () => {
    const drawing = blankDrawing();
    const texts = ["Left", "Center", "TopRight"].map((alignment) =>
      createEntity(drawing, "text", { text: "HIH", position: "3,4", alignment }),
    );
    for (const record of [...texts, createEntity(drawing, "mtext", { text: "HIH", position: "3,4" })]) {
      for (const axis of [0, 1]) {
        const before = boundsOf(drawing, record);
        transformEntity(drawing, record, mirroring(O, axis ? [1, 0, 0] : [0, 1, 0]), { mirrorText: false });
        expect(getProp(drawing, record, "rotation")).toBe(0);
        expect(boundsOf(drawing, record).min[axis], `${record.type} ${record.handle} ${axis}`).toBeCloseTo(
          -before.max[axis],
          0,
        );
      }
    }
  });

  test("a dimension is measured again, and its copy moves alone", () => {
    const drawing = blankDrawing();
    const dimension = addDimension(drawing, {
      kind: "linear",
      first: O,
      second: [10, 3, 0],
      location: [0, 8, 0],
      rotation: 0,
    });
    const before = boundsOf(drawing, dimension);
    const copy = transformEntity(drawing, copyEntity(drawing, dimension), translation([100, 0, 0]));
    expect(boundsOf(drawing, dimension)).toEqual(before);
    expect(boundsOf(drawing, copy).min[0]).toBeCloseTo(before.min[0] + 100, 9);
    transformEntity(drawing, transformEntity(drawing, dimension, rotation(1)), scaling(2));
    expect(getProp(drawing, dimension, "measurement")).toBeCloseTo(20, 9);
  });

  test("an associative hatch follows its boundary, and lets go when it moves alone", () => {
    const drawing = blankDrawing();
    const outline = addCurve(drawing, rectangle(0, 0, 10, 10));
    const hatch = hatchEntities(drawing, [outline, addCurve(drawing, circle([5, 5, 0], 1))], {
      pattern: "SOLID",
      associative: true,
    });
    transformEntities(drawing, [outline], scaling(2));
    expect(getProp(drawing, hatch, "area")).toBeCloseTo(400 - Math.PI, 6);
    transformEntities(drawing, [hatch], translation([1, 0, 0]));
    expect(getProp(drawing, hatch, "associative")).toBe(false);
  });
});

test("a copy has attributes and an extension dictionary of its own", () => {
  const drawing = blankDrawing();
  door(drawing);
  const insert = insertBlock(drawing, "DOOR", { position: O, attributes: { NO: "D7" } });
  const note = addToDictionary(drawing, ensureExtensionDictionary(drawing, insert), "NOTE", "XRECORD", [
    [100, "AcDbXrecord"],
    [1, "oak"],
  ]);
  const copy = copyEntity(drawing, insert);
  const copiedNote = dictionaryEntry(drawing, extensionDictionary(drawing, copy), "NOTE");
  expect(getProp(drawing, copy, "attributes")).toEqual({ NO: "D7" });
  expect(copiedNote).not.toBe(note);
  expect(drawing.ownerOf(drawing.ownerOf(copiedNote))).toBe(copy);
});

test("an unevenly scaled block explodes into the curves that it showed", () => {
  const drawing = blankDrawing();
  door(drawing);
  drawing.remove(drawing.entities(drawing.block("DOOR")).at(-1));
  const inner = insertBlock(drawing, "DOOR", { position: [1, 0, 0], rotation: 0.5 });
  defineBlock(drawing, "PAIR", O, [inner]);
  expect(() => defineBlock(drawing, "DOOR", O, [insertBlock(drawing, "PAIR", { position: O })])).toThrow("itself");
  const insert = insertBlock(drawing, "PAIR", { position: [5, 6, 0], rotation: 1, scale: [-2, 3, 1] });
  const points = samples(drawing, insert);
  const parts = explodeEntity(drawing, insert);
  expect(parts.map(({ type }) => type)).toEqual(["ELLIPSE", "LINE"]);
  expectOn(drawing, parts, points);
});

test("arrays", () => {
  const drawing = blankDrawing();
  const dot = addCurve(drawing, circle([10, 0, 0], 1));
  const grid = arrayRectangular(
    drawing,
    [dot],
    [
      { count: 3, step: [5, 0, 0] },
      { count: 2, step: [0, 4, 0] },
    ],
  );
  expect([grid.length, extentsOf(drawing, grid).max]).toEqual([5, [21, 5, 0]]);
  expect(
    arrayPolar(drawing, [dot], { center: O, count: 3, fill: Math.PI }).map((copy) => curveOf(drawing, copy).center),
  ).toEqual([
    [0, 10, 0],
    [-10, 0, 0],
  ]);
  expect(() => arrayPolar(drawing, [dot], { center: O, count: 1e6 })).toThrow("limit");
});
