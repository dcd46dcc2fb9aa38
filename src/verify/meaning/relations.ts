// Measures where an entity that a routine drew lies relative to the entity that it was drawn for, in plan view.
import { distanceToCurve } from "../../geometry/closest.ts";
import type { Curve } from "../../geometry/curve.ts";
import { pointAtShare } from "../../geometry/evaluate.ts";
import { isLoop, regionOf } from "../../geometry/region.ts";
import { planView } from "../../geometry/transform.ts";
import type { Vec3 } from "../../geometry/vector.ts";

const SAMPLES = 61;

const flat = ([x, y]: Vec3): Vec3 => [x, y, 0];

export const isInside = (point: Vec3, outline: Curve): boolean =>
  isLoop(outline) && regionOf([outline]).contains(flat(point));

export const planDistance = (point: Vec3, curve: Curve): number => distanceToCurve(planView(curve), flat(point));

/** Returns the least distance from one curve to another, provided that a quarter of the first lies at that distance. */
function evenDistance(from: Curve, to: Curve): number | undefined {
  const plan = planView(to);
  const distances = Array.from({ length: SAMPLES }, (_, at) =>
    distanceToCurve(plan, flat(pointAtShare(from, (at + 0.5) / SAMPLES))),
  );
  distances.sort((a, b) => a - b);
  const [least = 0, usual = 0] = [distances[0], distances[SAMPLES >> 2]];
  return usual - least > 1e-6 + 1e-3 * least ? undefined : least;
}

/**
 * Returns the distance by which `curve` is offset from `source`, negative inside a closed source, or undefined if it is not an
 * offset of `source`. Only its corners may be farther away.
 */
export function offsetFrom(source: Curve, curve: Curve): number | undefined {
  if (source.kind === "ray" || curve.kind === "ray") return undefined;
  // A large offset of a small outline is nearly all corners, so the distance is also measured the other way round.
  const least =
    evenDistance(curve, source) ?? (isLoop(source) && isLoop(curve) ? evenDistance(source, curve) : undefined);
  return least !== undefined && isInside(pointAtShare(curve, 0.5 / SAMPLES), source) ? -least : least;
}
