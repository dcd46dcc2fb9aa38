import { firstOf, itemAt, lastOf } from "../base/lists.ts";
import type { Arc, Curve, Ellipse, Spline } from "./curve.ts";
import { derivativeAt, endParam, paramSpan, pointAt, startParam } from "./evaluate.ts";
import { toPolyline } from "./flatten.ts";
import { evenSteps, neighbours } from "./numeric.ts";
import { splineBreaks, splinePortion } from "./nurbs.ts";
import { concatenateSplines } from "./portion.ts";
import { segmentLength, segmentsOf } from "./segments.ts";
import { addScaled, lerp, type Vec3 } from "./vector.ts";

/** Converts one Bézier span of degree 1, 2 or 3 to a cubic spline. */
function cubicSpan(points: readonly Vec3[], weights: readonly number[], from: number, to: number): Spline {
  const degree = points.length - 1;
  if (degree === 3) {
    const rational = weights.some((weight) => weight !== 1);
    const knots = [from, from, from, from, to, to, to, to];
    return {
      kind: "spline",
      degree,
      controlPoints: points,
      knots,
      ...(rational && { weights }),
    };
  }
  const raised = neighbours([...points.keys()]).map(([before, after]) => {
    const share = after / (degree + 1);
    const weight = share * itemAt(weights, before) + (1 - share) * itemAt(weights, after);
    return {
      weight,
      point: lerp(itemAt(points, after), itemAt(points, before), (share * itemAt(weights, before)) / weight),
    };
  });
  const innerPoints = raised.map(({ point }) => point);
  const allWeights = [firstOf(weights), ...raised.map(({ weight }) => weight), lastOf(weights)];
  return cubicSpan([firstOf(points), ...innerPoints, lastOf(points)], allWeights, from, to);
}

function conicSpans(curve: Arc | Ellipse): Spline[] {
  const quarters = Math.ceil(paramSpan(curve) / (Math.PI / 2));
  return neighbours(evenSteps(startParam(curve), endParam(curve), quarters)).map(([from, to]) => {
    const half = (to - from) / 2;
    const apex = addScaled(pointAt(curve, from), derivativeAt(curve, from), Math.tan(half));
    return cubicSpan([pointAt(curve, from), apex, pointAt(curve, to)], [1, Math.cos(half), 1], from, to);
  });
}

/** Converts a finite curve exactly to a clamped spline. It is cubic, unless it was a spline of a higher degree. */
export function toSpline(curve: Curve): Spline {
  if (curve.kind === "line") return cubicSpan([curve.start, curve.end], [1, 1], 0, endParam(curve));
  if (curve.kind === "arc" || curve.kind === "ellipse") return conicSpans(curve).reduce(concatenateSplines);
  if (curve.kind !== "spline") {
    return segmentsOf(toPolyline(curve, 0))
      .filter((segment) => segmentLength(segment) > 0)
      .map(toSpline)
      .reduce(concatenateSplines);
  }
  if (curve.degree >= 3) return splinePortion(curve, startParam(curve), endParam(curve));
  const spans = neighbours(splineBreaks(curve)).map(([from, to]) => {
    const { controlPoints, weights } = splinePortion(curve, from, to);
    return cubicSpan(controlPoints, weights ?? controlPoints.map(() => 1), from, to);
  });
  return spans.reduce(concatenateSplines);
}
