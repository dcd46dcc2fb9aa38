import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { copyEntity } from "../../../drawing/objects/copy.ts";
import { can, figuresOf, getProp, isInsert, schemaOf } from "../../../drawing/objects/index.ts";
import type { Figure } from "../../../drawing/shapes/figures.ts";
import { boundsOf, curveOf, curvesOf } from "../../../drawing/shapes/shape.ts";
import { arrayPolar, arrayRectangular } from "../../../editing/array.ts";
import { addParts } from "../../../editing/explode.ts";
import { transformEntity } from "../../../editing/transform.ts";
import { numberTag, stringTag, subclassTags } from "../../../formats/tags.ts";
import { curveBounds } from "../../../geometry/bounds.ts";
import { isEmptyBox, unionOfBoxes } from "../../../geometry/box.ts";
import { type Curve, line } from "../../../geometry/curve.ts";
import { intersections } from "../../../geometry/intersect.ts";
import {
  fromRows,
  isUniform,
  type Matrix,
  mirroring,
  reflection,
  rotation,
  scaling,
  transformVector,
  translation,
} from "../../../geometry/matrix.ts";
import { segmentsOf } from "../../../geometry/segments.ts";
import { addScaled, cross, normalize, samePoint, subtract, type Vec3 } from "../../../geometry/vector.ts";
import type { Value } from "../../../lisp/values.ts";
import { ucsOf } from "../../coordinates.ts";
import { colorMembers } from "../color.ts";
import { at } from "../com/collection.ts";
import {
  automationError,
  edit,
  getter,
  guess,
  invalidInput,
  type Members,
  method,
  objectOf,
  onScreen,
} from "../com/com.ts";
import { boolean, double, integer, numbers, output, point, wrongCount } from "../com/readers.ts";
import { doubles, unwrap } from "../com/variant.ts";
import { entityArgument, objectArray, type RecordSelf } from "../record.ts";

function transform({ drawing, record }: RecordSelf, matrix: Matrix): void {
  transformEntity(drawing, record, matrix);
}

/** Returns the object's record, and refuses an attribute or a vertex, since those belong to another entity. */
function mainEntity({ record }: RecordSelf): DrawingRecord {
  if (record.parent?.type !== "BLOCK_RECORD") throw automationError("Not applicable", messages().activex.partOfEntity);
  return record;
}

function copied(self: RecordSelf, matrix?: Matrix): Value {
  const copy = copyEntity(self.drawing, mainEntity(self));
  return objectOf(self, matrix ? transformEntity(self.drawing, copy, matrix) : copy);
}

function requireShape(record: DrawingRecord): void {
  if (!can(record, "curve") && !can(record, "figures") && !can(record, "blocks"))
    throw new Unsupported(messages().activex.geometryOf(record.type));
}

/** Whether our bounding box equals AutoCAD's. A spline's need not be tight, and that of text depends on fonts. */
function hasExactBox({ drawing, record }: RecordSelf): boolean {
  const exact = (figure: Figure) =>
    figure.kind === "curve"
      ? figure.curve.kind !== "spline"
      : ["solid", "mask", "wires", "point"].includes(figure.kind);
  return !can(record, "blocks") && (figuresOf(drawing, record) ?? []).every(exact);
}

/** Returns the two edges of each polyline segment that has a width. */
function wideSides(curve: Curve | undefined): Curve[] {
  if (curve?.kind !== "polyline") return [];
  return segmentsOf(curve).flatMap((segment, i) => {
    const { startWidth = 0, endWidth = 0 } = at(curve.vertices, i);
    if (startWidth + endWidth === 0) return [];
    return [0.5, -0.5].map((side): Curve => {
      if (segment.kind === "arc")
        return { ...segment, radius: Math.max(0, segment.radius + side * Math.max(startWidth, endWidth)) };
      const across = normalize(cross(curve.normal, subtract(segment.end, segment.start)));
      return line(addScaled(segment.start, across, side * startWidth), addScaled(segment.end, across, side * endWidth));
    });
  });
}

export function boundingBox(self: RecordSelf): [Vec3, Vec3] {
  requireShape(self.record);
  if (!hasExactBox(self)) guess(self, messages().activex.boxOf(self.record.type));
  const sides = wideSides(curveOf(self.drawing, self.record));
  if (sides.length > 0) guess(self, messages().activex.boxOfWidePolyline);
  const box = unionOfBoxes([boundsOf(self.drawing, self.record), ...sides.map(curveBounds)]);
  if (isEmptyBox(box)) throw automationError("Null extents");
  if (![...box.min, ...box.max].every(Number.isFinite)) throw automationError("Invalid extents");
  return [box.min, box.max];
}

function crossings(self: RecordSelf, other: DrawingRecord, extend: number): Vec3[] {
  const { drawing, record } = self;
  if (extend < 0 || extend > 3) throw invalidInput(messages().activex.extendConstant);
  for (const entity of [record, other]) {
    requireShape(entity);
    if (!curveOf(drawing, entity)) guess(self, messages().activex.intersectionOf(entity.type));
  }
  const options = { extendFirst: (extend & 1) !== 0, extendSecond: (extend & 2) !== 0 };
  const hits = curvesOf(drawing, record).flatMap((a) =>
    curvesOf(drawing, other).flatMap((b) => intersections(a, b, options)),
  );
  return hits.map((hit) => hit.point).filter((at, i, all) => all.findIndex((earlier) => samePoint(earlier, at)) === i);
}

const namedBy = (code: number) =>
  getter(({ drawing, record }: RecordSelf) => {
    const named = drawing.record(stringTag(subclassTags(record.tags, "AcDbEntity"), code, "0"));
    return named ? String(getProp(drawing, named, "name")) : "ByLayer";
  });

/** Matches the entity classes that accept a transform whose scale differs from axis to axis. */
const SCALE_UNEVENLY =
  /^AcDb(Leader|Mline|MText|Ole2Frame|Poly(Face|gon)Mesh|Ray|Xline|Fcf|Solid|Ellipse|Spline|RasterImage)$/;

/** The ActiveX members that all entities share. Operations in a plane, such as Rotate, use that of the current UCS. */
export const entityMembers = (): Members<RecordSelf> => ({
  ...colorMembers(),
  Delete: edit([], ({ drawing, record }) => drawing.remove(record)),
  Erase: edit([], ({ drawing, record }) => drawing.remove(record)),
  Material: namedBy(347),
  PlotStyleName: namedBy(390),
  Update: onScreen(),
  Highlight: onScreen(boolean),
  Copy: edit([], (self) => copied(self)),
  Move: edit([point, point], (self, from, to) => transform(self, translation(subtract(to, from)))),
  Rotate: edit([point, double], (self, center, angle) =>
    transform(self, rotation(angle, center, ucsOf(self.session).z)),
  ),
  Rotate3D: edit([point, point, double], (self, from, to, angle) => {
    if (samePoint(from, to)) throw invalidInput(messages().activex.axisPoints);
    transform(self, rotation(angle, from, subtract(to, from)));
  }),
  ScaleEntity: edit([point, double], (self, center, factor) => {
    if (factor <= 0) throw invalidInput(messages().activex.scaleFactor);
    transform(self, scaling(factor, center));
  }),
  Mirror: edit([point, point], (self, a, b) => copied(self, mirroring(a, b, ucsOf(self.session).z))),
  Mirror3D: edit([point, point, point], (self, a, b, c) =>
    copied(self, reflection(a, cross(subtract(b, a), subtract(c, a)))),
  ),
  TransformBy: edit([numbers], (self, cells) => {
    if (cells.length !== 16) throw wrongCount(messages().activex.makeMatrix);
    const matrix = fromRows([0, 4, 8].map((row) => cells.slice(row, row + 4)));
    if (!isUniform(matrix) && !SCALE_UNEVENLY.test(schemaOf(self.record).objectName))
      throw automationError("Cannot scale nonuniformly");
    // AutoCAD accepts uneven scaling of an MLINE, but its effect on the spacing of the lines is not known.
    if (!isUniform(matrix) && self.record.type === "MLINE")
      throw new Unsupported(messages().drawing.transforming("MLINE"));
    transformEntity(self.drawing, self.record, matrix, { mirrorText: true });
  }),
  ArrayPolar: edit([integer, double, point], (self, count, fill, center) => {
    if (count < 2 || fill === 0) throw invalidInput(messages().activex.polarArray);
    const axis = ucsOf(self.session).z;
    return objectArray(self, arrayPolar(self.drawing, [mainEntity(self)], { center, count, fill, axis }));
  }),
  ArrayRectangular: edit(
    [integer, integer, integer, double, double, double],
    (self, rows, columns, levels, dy, dx, dz) => {
      const axis = (count: number, step: Vec3) => ({ count, step: transformVector(ucsOf(self.session), step) });
      const axes = [axis(rows, [0, dy, 0]), axis(columns, [dx, 0, 0]), axis(levels, [0, 0, dz])];
      return objectArray(self, arrayRectangular(self.drawing, [mainEntity(self)], axes));
    },
  ),
  GetBoundingBox: method([output, output], (self, ...set) => {
    for (const [side, corner] of boundingBox(self).entries()) set[side]?.(unwrap(doubles(corner)));
  }),
  IntersectWith: method([entityArgument, integer], (self, other, extend) =>
    doubles(crossings(self, other, extend).flat()),
  ),
});

/** The Explode method. Unlike the EXPLODE command, it keeps the original entity. */
export const explodeMembers = (): Members<RecordSelf> => ({
  Explode: edit([], (self) => {
    const sizes = [41, 42, 43].map((code) => Math.abs(numberTag(self.record.tags, code, 1)));
    if (isInsert(self.record) && sizes.some((size) => Math.abs(size - Math.max(...sizes)) > 1e-10 * size)) {
      guess(self, messages().activex.explodeRefuses);
      throw invalidInput(messages().activex.unevenBlock);
    }
    return objectArray(self, addParts(self.drawing, self.record));
  }),
});
