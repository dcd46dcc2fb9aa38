import { CadproofError } from "../base/errors.ts";
import { firstOf, itemAt, lastOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { closestParam, distanceToCurve } from "./closest.ts";
import type { Curve, Ellipse, Polyline, Spline } from "./curve.ts";
import { derivativeAt, endParam, isClosed, normalOf, pointAt, tangentAt } from "./evaluate.ts";
import { refineParams, sampleParams } from "./flatten.ts";
import { invert, ocs, ocsToWorld, translation, worldToOcs } from "./matrix.ts";
import { curveLength } from "./measure.ts";
import { bisect } from "./numeric.ts";
import { offsetPlanarPolyline } from "./offset-polyline.ts";
import { concatenateSplines } from "./portion.ts";
import { type HermiteNode, hermiteSpline } from "./spline.ts";
import { transformCurve } from "./transform.ts";
import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  magnitude,
  normalize,
  scale,
  subtract,
  TOLERANCE,
  type Vec3,
  Z_AXIS,
} from "./vector.ts";

export interface OffsetOptions {
  /** The normal of the plane in which a line, ray or spline is offset, if the curve lies in that plane. */
  normal?: Vec3;
  /** Whether to close a polyline's outer corners with arcs, as OFFSETGAPTYPE 1 does. */
  round?: boolean;
}

function planeOf(curve: Curve, preferred: Vec3 = Z_AXIS): Vec3 {
  const normal = curve.kind === "line" || curve.kind === "ray" ? preferred : normalOf(curve, preferred);
  if (!normal) throw new CadproofError("not-planar", ...messages().geometry.notPlanar);
  return normal;
}

/** Returns 1 if the point is to the right of the curve's direction, seen from its normal, and otherwise -1. */
export function sideOf(curve: Curve, point: Vec3, preferred?: Vec3): 1 | -1 {
  const t = closestParam(curve, point);
  const foot = pointAt(curve, t);
  let direction = tangentAt(curve, t);
  if (curve.kind === "polyline" && Number.isInteger(t)) {
    // At a corner, the side is judged by the mean of the two directions. Segments of no length are skipped.
    const count = endParam(curve);
    const firstDirection = (step: number): Vec3 => {
      for (let i = 0; i < count; i++) {
        const at = t + step * (i + 1e-9);
        const tangent = tangentAt(curve, curve.closed ? (at + count) % count : at);
        if (magnitude(tangent) > 0) return tangent;
      }
      return direction;
    };
    direction = add(firstDirection(1), firstDirection(-1));
  }
  if (curve.kind === "arc") return distance(point, curve.center) >= curve.radius ? 1 : -1;
  return dot(subtract(point, foot), cross(direction, planeOf(curve, preferred))) >= 0 ? 1 : -1;
}

function offsetPolyline(curve: Polyline, by: number, normal: Vec3, round: boolean): Curve[] {
  const elevation = worldToOcs(firstOf(curve.vertices).point, normal)[2];
  const toWorld = { ...ocs(normal), origin: ocsToWorld([0, 0, elevation], normal) };
  const local = transformCurve({ ...curve, normal }, invert(toWorld)) as Polyline;
  return offsetPlanarPolyline({ ...local, normal: Z_AXIS }, by, round).map((result) => transformCurve(result, toWorld));
}

/** The accuracy, as a fraction of the distance, of the cubic spline that approximates an ellipse's or spline's offset. */
const SMOOTH_ACCURACY = 1e-6;

function offsetSmooth(curve: Ellipse | Spline, by: number, normal: Vec3): Spline[] {
  const tolerance = SMOOTH_ACCURACY * Math.min(Math.abs(by), curveLength(curve));
  const at = (t: number) => addScaled(pointAt(curve, t), cross(tangentAt(curve, t), normal), by);
  const node = (param: number): HermiteNode => {
    const first = derivativeAt(curve, param);
    const curvature = dot(cross(first, derivativeAt(curve, param, 2)), normal) / magnitude(first) ** 3 || 0;
    return { param, point: at(param), slope: scale(first, 1 + by * curvature) };
  };
  const clear = (t: number) => distanceToCurve(curve, at(t)) > Math.abs(by) - tolerance / 100;
  const samples = refineParams(sampleParams(curve), (a, b) => dot(tangentAt(curve, a), tangentAt(curve, b)) > 0.998);
  const runs: number[][] = [];
  const isClear = samples.map(clear);
  for (const [i, t] of samples.entries()) {
    if (isClear[i] && !isClear[i - 1]) runs.push(i > 0 ? [bisect(clear, t, itemAt(samples, i - 1))] : []);
    if (isClear[i]) lastOf(runs).push(t);
    else if (isClear[i - 1]) lastOf(runs).push(bisect(clear, itemAt(samples, i - 1), t));
  }
  const follows = (from: number, to: number) =>
    distance(pointAt(hermiteSpline([node(from), node(to)]), (from + to) / 2), at((from + to) / 2)) <= tolerance;
  const splines = runs
    .map((run) => [...new Set(run)])
    .filter((run) => run.length > 1)
    .map((run) => hermiteSpline(refineParams(run, follows).map(node)))
    .filter((spline) => curveLength(spline) > 1000 * tolerance);
  if (splines.length < 2 || !isClosed(curve) || !isClear[0]) return splines;
  return [concatenateSplines(lastOf(splines), firstOf(splines)), ...splines.slice(1, -1)];
}

/**
 * Returns the curves that lie `by` to the right of this one, seen from its normal: outside, for a counter-clockwise curve. There
 * are none if the curve is too small for the distance. Ellipses give splines.
 */
export function offsetCurve(curve: Curve, by: number, options: OffsetOptions = {}): Curve[] {
  const normal = planeOf(curve, options.normal);
  if (by === 0) return [curve];
  switch (curve.kind) {
    case "line":
    case "ray": {
      const sideways = normalize(cross(tangentAt(curve, 0), normal));
      return magnitude(sideways) === 0 ? [] : [transformCurve(curve, translation(scale(sideways, by)))];
    }
    case "arc":
      return curve.radius + by > TOLERANCE ? [{ ...curve, radius: curve.radius + by }] : [];
    case "polyline":
      return curve.vertices.length < 2 ? [] : offsetPolyline(curve, by, normal, options.round ?? false);
    default:
      return offsetSmooth(curve, by, normal);
  }
}
