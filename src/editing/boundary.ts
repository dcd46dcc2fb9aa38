import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { addCurve } from "../drawing/objects/curve-records.ts";
import { cannotEdit } from "../drawing/objects/errors.ts";
import { schemaOf } from "../drawing/objects/index.ts";
import { curvesOf } from "../drawing/shapes/shape.ts";
import { curveBounds } from "../geometry/bounds.ts";
import { unionOfBoxes } from "../geometry/box.ts";
import { closestParam } from "../geometry/closest.ts";
import type { Curve, Polyline } from "../geometry/curve.ts";
import { startParam } from "../geometry/evaluate.ts";
import { boundaryAround, findFaces } from "../geometry/faces.ts";
import { translation } from "../geometry/matrix.ts";
import { subCurve } from "../geometry/portion.ts";
import { transformCurve } from "../geometry/transform.ts";
import { distance, type Vec3 } from "../geometry/vector.ts";

/** Replaces rays with lines that reach past all the other curves. */
function finite(curves: readonly Curve[], point: Vec3): Curve[] {
  const { min, max } = unionOfBoxes([
    { min: point, max: point },
    ...curves.map((curve) => (curve.kind === "ray" ? { min: curve.origin, max: curve.origin } : curveBounds(curve))),
  ]);
  const reach = 10 * distance(min, max);
  return curves.map((curve) => {
    if (curve.kind !== "ray") return curve;
    const near = closestParam(curve, point);
    return subCurve(curve, Math.max(startParam(curve), near - reach), near + reach);
  });
}

export interface BoundaryOptions {
  islands?: boolean | undefined;
  /** Gaps up to this wide count as closed, as with HPGAPTOL. */
  gap?: number | undefined;
}

/** Finds the outline of the enclosed area around a point in plan view, followed by the outlines of its islands. */
export function boundaryAt(
  drawing: Drawing,
  point: Vec3,
  entities: readonly DrawingRecord[],
  options: BoundaryOptions = {},
): Polyline[] {
  const curves = entities
    .filter((entity) => !schemaOf(entity).isAnnotation)
    .flatMap((entity) => curvesOf(drawing, entity));
  const outlines = boundaryAround(findFaces(finite(curves, point), options.gap), point);
  if (outlines.length === 0) throw cannotEdit(({ editing }) => editing.noBoundary);
  const wanted = options.islands === false ? outlines.slice(0, 1) : outlines;
  return wanted.map((outline) => transformCurve(outline, translation([0, 0, point[2]])) as Polyline);
}

/** Draws the outlines that `boundaryAt` finds, on the current layer. As in AutoCAD, the outer one is drawn last. */
export function addBoundary(
  drawing: Drawing,
  point: Vec3,
  entities: readonly DrawingRecord[],
  options?: BoundaryOptions,
): DrawingRecord[] {
  return boundaryAt(drawing, point, entities, options)
    .reverse()
    .map((outline) => addCurve(drawing, outline, { space: entities[0]?.parent }));
}
