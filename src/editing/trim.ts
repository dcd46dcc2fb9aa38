import { Unsupported } from "../base/errors.ts";
import { firstOf, lastOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { replaceCurve, replaceWithPieces, requireCurve } from "../drawing/objects/curve-records.ts";
import { cannotEdit } from "../drawing/objects/errors.ts";
import { curvesOf } from "../drawing/shapes/shape.ts";
import { closestParam } from "../geometry/closest.ts";
import { type Curve, line } from "../geometry/curve.ts";
import {
  endParam,
  isClosed,
  normalOf,
  paramSpan,
  pointAt,
  startParam,
  startPoint,
  tangentAt,
} from "../geometry/evaluate.ts";
import { intersections } from "../geometry/intersect.ts";
import { translation } from "../geometry/matrix.ts";
import { curveLength, distanceAtParam, paramAtDistance } from "../geometry/measure.ts";
import { concatenateSplines, reverseCurve, splitCurve, subCurve } from "../geometry/portion.ts";
import { segmentsOf } from "../geometry/segments.ts";
import { toSpline } from "../geometry/spline-form.ts";
import { planView, transformCurve } from "../geometry/transform.ts";
import { addScaled, isParallel, samePoint, TAU, TOLERANCE, type Vec3, Z_AXIS } from "../geometry/vector.ts";

export interface EdgeOptions {
  /** Whether edges count as extending beyond their ends, as with EDGEMODE 1. */
  extendEdges?: boolean | undefined;
}

/** Returns the cutting edges' curves. For a horizontal target they are moved to its height, as they look in plan view. */
function edgeCurves(drawing: Drawing, target: DrawingRecord, curve: Curve, edges: readonly DrawingRecord[]): Curve[] {
  const curves = edges.filter((edge) => edge !== target).flatMap((edge) => curvesOf(drawing, edge));
  const normal = normalOf(curve);
  if (!normal || !isParallel(normal, Z_AXIS)) return curves;
  return curves.map((edge) => transformCurve(planView(edge), translation([0, 0, startPoint(curve)[2]])));
}

const isEnd = (curve: Curve, t: number): boolean =>
  [startParam(curve), endParam(curve)].some(
    (end) => Math.abs(t - end) < 1e-3 && samePoint(pointAt(curve, t), pointAt(curve, end), 10 * TOLERANCE),
  );

/** Returns a curve without the part between two parameters. On a closed curve that part may pass the start. */
function without(curve: Curve, from: number, to: number): Curve[] {
  if (isClosed(curve)) return [subCurve(curve, to, from)];
  const [start, end] = [startParam(curve), endParam(curve)];
  const before = from > start && !isEnd(curve, from) ? [subCurve(curve, start, from)] : [];
  return to < end && !isEnd(curve, to) ? [...before, subCurve(curve, to, end)] : before;
}

/** Removes the part of a curve between edges that `pick` is nearest to. Returns what remains. */
export function trimEntity(
  drawing: Drawing,
  record: DrawingRecord,
  pick: Vec3,
  edges: readonly DrawingRecord[],
  options: EdgeOptions = {},
): DrawingRecord[] {
  const curve = requireCurve(drawing, record, "trim");
  const closed = isClosed(curve);
  const cuts = edgeCurves(drawing, record, curve, edges)
    .flatMap((edge) => intersections(curve, edge, { extendSecond: options.extendEdges ?? false }))
    .map((hit) => hit.first)
    .filter((t) => closed || !isEnd(curve, t))
    .sort((a, b) => a - b);
  if (cuts.length === 0) throw cannotEdit(({ editing }) => editing.missesEdges);
  if (closed && splitCurve(curve, cuts).length < 2) throw cannotEdit(({ editing }) => editing.cutOnce);
  const picked = closestParam(curve, pick);
  const from = cuts.findLast((t) => t <= picked) ?? (closed ? lastOf(cuts) : startParam(curve));
  const to = cuts.find((t) => t > picked) ?? (closed ? firstOf(cuts) : endParam(curve));
  return replaceWithPieces(drawing, record, without(curve, from, to));
}

function isNearerToEnd(curve: Curve, pick: Vec3): boolean {
  return distanceAtParam(curve, closestParam(curve, pick)) > curveLength(curve) / 2;
}

function requireOpen(drawing: Drawing, record: DrawingRecord, verb: string): Curve {
  const curve = requireCurve(drawing, record, verb);
  if (isClosed(curve) || (curve.kind === "ray" && curve.bothWays))
    throw cannotEdit(({ editing }) => editing.noEnd(verb));
  return curve;
}

/** Returns the piece of a curve that grows when an end is extended. For a spline it is a straight tangent of length 1. */
function tipOf(curve: Curve, atEnd: boolean): Curve {
  if (curve.kind === "polyline") return segmentsOf(curve).at(atEnd ? -1 : 0)!;
  if (curve.kind !== "spline") return curve;
  const t = atEnd ? endParam(curve) : startParam(curve);
  const along = (distance: number) => addScaled(pointAt(curve, t), tangentAt(curve, t), distance);
  return atEnd ? line(along(-1), along(0)) : line(along(0), along(1));
}

/** Lengthens the end that `pick` is nearer to, up to the first edge in its way. */
export function extendEntity(
  drawing: Drawing,
  record: DrawingRecord,
  pick: Vec3,
  edges: readonly DrawingRecord[],
  options: EdgeOptions = {},
): DrawingRecord {
  const curve = requireOpen(drawing, record, "extend");
  const atEnd = isNearerToEnd(curve, pick);
  const tip = tipOf(curve, atEnd);
  const reaches = edgeCurves(drawing, record, curve, edges)
    .flatMap((edge) => intersections(tip, edge, { extendFirst: true, extendSecond: options.extendEdges ?? false }))
    .filter(({ first }) => !isEnd(tip, first) && (first < startParam(tip) || first > endParam(tip)))
    .map(({ first }) => (atEnd ? first - endParam(tip) : startParam(tip) - first))
    .map((reach) => (reach < 0 && (tip.kind === "arc" || tip.kind === "ellipse") ? reach + TAU : reach))
    .filter((reach) => reach > 0);
  if (reaches.length === 0) throw cannotEdit(({ editing }) => editing.missesEdges);
  const reach = reaches.reduce((a, b) => Math.min(a, b)) / (curve.kind === "polyline" ? paramSpan(tip) : 1);
  if (curve.kind === "spline") {
    if (curve.degree > 3) throw new Unsupported(messages().editing.extendingSpline);
    const added = toSpline(atEnd ? subCurve(tip, 1, 1 + reach) : subCurve(tip, -reach, 0));
    const parts = atEnd ? [toSpline(curve), added] : [added, toSpline(curve)];
    return replaceCurve(drawing, record, parts.reduce(concatenateSplines));
  }
  const extended = subCurve(curve, startParam(curve) - (atEnd ? 0 : reach), endParam(curve) + (atEnd ? reach : 0));
  return replaceCurve(drawing, record, extended);
}

/** Adds `change` to the length, at the end that `pick` is nearer to. */
export function lengthenEntity(drawing: Drawing, record: DrawingRecord, pick: Vec3, change: number): DrawingRecord {
  const curve = requireOpen(drawing, record, "lengthen");
  const length = curveLength(curve);
  if (curve.kind === "ray" || length + change <= TOLERANCE) throw cannotEdit(({ editing }) => editing.tooShort);
  if (change > 0 && curve.kind === "spline") throw cannotEdit(({ editing }) => editing.lengthenedSpline);
  const atEnd = isNearerToEnd(curve, pick);
  // An elliptical arc is measured on its whole ellipse, starting or ending where the arc does.
  const whole =
    curve.kind === "ellipse"
      ? subCurve(curve, atEnd ? curve.startParam : curve.endParam, (atEnd ? curve.startParam : curve.endParam) + TAU)
      : curve;
  const [from, to] = atEnd ? [0, length + change] : [curveLength(whole) - length - change, curveLength(whole)];
  const result = subCurve(whole, paramAtDistance(whole, from), paramAtDistance(whole, to));
  if (isClosed(result)) throw cannotEdit(({ editing }) => editing.arcCloses);
  return replaceCurve(drawing, record, result);
}

/** Removes the part between two points, or cuts at one. A circle loses the part counter-clockwise from the first. */
export function breakEntity(
  drawing: Drawing,
  record: DrawingRecord,
  first: Vec3,
  second: Vec3 = first,
): DrawingRecord[] {
  const curve = requireCurve(drawing, record, "break");
  const [a, b] = [closestParam(curve, first), closestParam(curve, second)];
  const round = isClosed(curve) && (curve.kind === "arc" || curve.kind === "ellipse");
  if (round && samePoint(pointAt(curve, a), pointAt(curve, b))) throw cannotEdit(({ editing }) => editing.fullArc);
  const [from, to] = round ? [a, b] : [Math.min(a, b), Math.max(a, b)];
  return replaceWithPieces(drawing, record, without(curve, from, to));
}

/** Makes a line, polyline or spline run the other way. */
export function reverseEntity(drawing: Drawing, record: DrawingRecord): DrawingRecord {
  const curve = requireCurve(drawing, record, "reverse");
  if (!["line", "polyline", "spline"].includes(curve.kind)) throw cannotEdit(({ editing }) => editing.notReversed);
  return replaceCurve(drawing, record, reverseCurve(curve));
}
