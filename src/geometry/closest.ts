import type { Arc, Curve, Ellipse, Polyline, Spline } from "./curve.ts";
import { derivativeAt, endParam, paramSpan, pointAt, shareAtParam, startParam, startPoint } from "./evaluate.ts";
import { sampleParams } from "./flatten.ts";
import { bisect, minimumBy, neighbours } from "./numeric.ts";
import { angleOnArc, segmentsOf } from "./segments.ts";
import { addScaled, clamp, distance, dot, magnitude, normalizeAngle, subtract, TAU, type Vec3 } from "./vector.ts";

/** Converts an angle to a curve's parameter: within its range if possible, and otherwise beyond the nearer end. */
function unwrapAngle(curve: Arc | Ellipse, angle: number): number {
  const past = normalizeAngle(angle - startParam(curve));
  return startParam(curve) + (past > (paramSpan(curve) + TAU) / 2 ? past - TAU : past);
}

/** Finds the parameters at which `slope` rises through zero, which are the local minima of its integral. */
export function localMinima(curve: Ellipse | Spline, slope: (t: number) => number): number[] {
  const samples = sampleParams(curve).map((t) => ({ t, falling: slope(t) < 0 }));
  return neighbours(samples)
    .filter(([before, after]) => before.falling && !after.falling)
    .map(([before, after]) => bisect((t) => slope(t) >= 0, after.t, before.t));
}

function polylineCandidates(curve: Polyline, point: Vec3, extend: boolean): number[] {
  const segments = segmentsOf(curve);
  const open = extend && !curve.closed;
  return segments.map((segment, i) => {
    const share = shareAtParam(segment, closestParam(segment, point, true));
    return i + clamp(share, open && i === 0 ? -Infinity : 0, open && i === segments.length - 1 ? Infinity : 1);
  });
}

/** Returns the parameter of a curve's closest point. With `extend`, any curve but a spline goes on past its ends. */
export function closestParam(curve: Curve, point: Vec3, extend = false): number {
  const within = (t: number) => (extend ? t : clamp(t, startParam(curve), endParam(curve)));
  const nearest = (params: number[]) => minimumBy(params, (t) => distance(pointAt(curve, t), point)) ?? 0;
  if (curve.kind === "line" || curve.kind === "ray") {
    return within(dot(subtract(point, startPoint(curve)), derivativeAt(curve, 0)));
  }
  if (curve.kind === "arc") return within(unwrapAngle(curve, angleOnArc(curve, point)));
  if (curve.kind === "polyline") return nearest(polylineCandidates(curve, point, extend));
  if (curve.kind === "ellipse" && extend) {
    return unwrapAngle(curve, closestParam({ ...curve, startParam: 0, endParam: TAU }, point));
  }
  const minima = localMinima(curve, (t) => dot(subtract(pointAt(curve, t), point), derivativeAt(curve, t)));
  return nearest([startParam(curve), ...minima, endParam(curve)]);
}

export const closestPoint = (curve: Curve, point: Vec3, extend = false): Vec3 =>
  pointAt(curve, closestParam(curve, point, extend));

export function distanceToCurve(curve: Curve, point: Vec3): number {
  if (curve.kind !== "line") return distance(closestPoint(curve, point), point);
  // Lines take a shortcut, since offsets and regions call this millions of times.
  const [span, reach] = [subtract(curve.end, curve.start), subtract(point, curve.start)];
  return magnitude(addScaled(reach, span, -clamp(dot(reach, span) / dot(span, span) || 0, 0, 1)));
}
