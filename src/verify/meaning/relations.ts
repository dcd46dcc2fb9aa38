// Measures where an entity that a routine drew lies relative to the entity that it was drawn for, in plan view.
import { closestPoint, distanceToCurve } from "../../geometry/closest.ts";
import type { Curve } from "../../geometry/curve.ts";
import { pointAtShare } from "../../geometry/evaluate.ts";
import { isLoop, regionOf } from "../../geometry/region.ts";
import { segmentStart, segmentsOf } from "../../geometry/segments.ts";
import { planView } from "../../geometry/transform.ts";
import { angleOf, distance, polar, subtract, type Vec3 } from "../../geometry/vector.ts";

const SAMPLES = 61;
/** The offset of a spline or an ellipse is an approximation, which may stray by this share of the distance. */
const TOLERANCE = 0.01;

const flat = ([x, y]: Vec3): Vec3 => [x, y, 0];

export const isInside = (point: Vec3, outline: Curve): boolean =>
  isLoop(outline) && regionOf([outline]).contains(flat(point));

export const planDistance = (point: Vec3, curve: Curve): number => distanceToCurve(planView(curve), flat(point));

const samplesOf = (curve: Curve): Vec3[] =>
  Array.from({ length: SAMPLES }, (_, at) => flat(pointAtShare(curve, (at + 0.5) / SAMPLES)));

/** Returns points at a distance to the left and to the right of a curve, all along it. */
const pointsBeside = (curve: Curve, away: number): Vec3[] =>
  samplesOf(curve).flatMap((point, at) => {
    const heading = angleOf(subtract(flat(pointAtShare(curve, (at + 0.501) / SAMPLES)), point));
    return [1, -1].map((side) => polar(point, heading + (side * Math.PI) / 2, away));
  });

/**
 * Returns the distance by which `curve` is offset from `source`, negative inside a closed source, or undefined if it is not an
 * offset of `source`. It may be farther away only where it runs beside the extension of a side, or cuts across a corner.
 */
export function offsetFrom(source: Curve, curve: Curve): number | undefined {
  if (source.kind === "ray" || curve.kind === "ray") return undefined;
  const [from, to] = [planView(source), planView(curve)];
  const sides = from.kind === "polyline" ? segmentsOf(from) : [];
  const samples = samplesOf(curve).map((point) => ({ point, away: distanceToCurve(from, point) }));
  // Most of a large offset of a small outline lies round corners, so the gap is also measured from `source` to `curve`.
  const least = Math.min(
    ...samples.map(({ away }) => away),
    ...samplesOf(source).map((point) => distanceToCurve(to, point)),
  );
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-6 + TOLERANCE * least;
  const isRoundCorner = (point: Vec3, away: number): boolean =>
    sides.some(
      (side) =>
        isNear(distance(point, closestPoint(side, point, true)), least) ||
        isNear(distance(point, segmentStart(side)), away),
    );
  const isEven = samples.every(({ point, away }) => isNear(away, least) || isRoundCorner(point, away));
  // Beside an open source, much of the curve must lie at the offset distance, or one wholly past its end would pass.
  const runsBeside = isLoop(source) || samples.filter(({ away }) => isNear(away, least)).length > SAMPLES / 4;
  const isInward = isInside(pointAtShare(curve, 0.5 / SAMPLES), source);
  // A box round an L-shaped outline runs beside its sides or their extensions too, but does not follow it into the notch.
  const skipsPart = (): boolean =>
    pointsBeside(source, least).some(
      (point) =>
        isNear(distanceToCurve(from, point), least) &&
        isInside(point, source) === isInward &&
        distanceToCurve(to, point) > least + 1e-6,
    );
  if (!isEven || !runsBeside || (isLoop(source) && skipsPart())) return undefined;
  return isInward ? -least : least;
}
