import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { addCurve, requireCurve } from "../drawing/objects/curve-records.ts";
import { is3dPolyline } from "../drawing/objects/entities/polyline.ts";
import { cannotEdit } from "../drawing/objects/errors.ts";
import { normalTag } from "../drawing/shapes/curve.ts";
import { closestPoint } from "../geometry/closest.ts";
import type { Curve } from "../geometry/curve.ts";
import { normalOf } from "../geometry/evaluate.ts";
import { offsetCurve, sideOf } from "../geometry/offset.ts";
import { cross, magnitude, subtract, type Vec3 } from "../geometry/vector.ts";

function offsettable(drawing: Drawing, record: DrawingRecord): { curve: Curve; normal: Vec3 } {
  const curve = requireCurve(drawing, record, "offset");
  const straight = curve.kind === "line" || curve.kind === "ray";
  const normal = straight ? normalTag(record.tags) : normalOf(curve);
  if (!normal || is3dPolyline(record)) throw cannotEdit(({ editing }) => editing.offsetNotPlanar);
  return { curve, normal };
}

/**
 * Adds the curves that lie `by` to the right of an entity's direction: outside, for circles and counter-clockwise outlines.
 * Returns none if the entity is too small for the distance.
 */
export function offsetEntity(drawing: Drawing, record: DrawingRecord, by: number): DrawingRecord[] {
  const { curve, normal } = offsettable(drawing, record);
  const round = drawing.variables.number("OFFSETGAPTYPE") === 1;
  return offsetCurve(curve, by, { normal, round }).map((result) =>
    addCurve(drawing, result, { like: record, xdata: true }),
  );
}

/** Offsets to the side that a point is on. Without a distance, the offset goes through the point. */
export function offsetToward(drawing: Drawing, record: DrawingRecord, point: Vec3, distance?: number): DrawingRecord[] {
  const { curve, normal } = offsettable(drawing, record);
  const through = () => magnitude(cross(subtract(point, closestPoint(curve, point, true)), normal));
  return offsetEntity(drawing, record, sideOf(curve, point, normal) * Math.abs(distance ?? through()));
}
