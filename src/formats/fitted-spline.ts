// The curve that a SPLINE's fit points describe. A DWG stores no control points for it.
import type { Spline } from "../geometry/curve.ts";
import { splineThrough } from "../geometry/spline.ts";
import { type Vec3, vec3 } from "../geometry/vector.ts";
import { numberTag, pointTag, type Tags, tagValues } from "./tags.ts";

/** The bits of group 70 that say how the fit points are spaced, where that is not by their distance. */
export const [SQUARE_ROOT_KNOTS, UNIFORM_KNOTS] = [64, 128];

export function fittedSpline(tags: Tags, closed: boolean): Spline | undefined {
  const fitPoints = (tagValues(tags, 11) as Vec3[]).map(vec3);
  const flags = numberTag(tags, 70);
  const spacing = flags & UNIFORM_KNOTS ? 0 : flags & SQUARE_ROOT_KNOTS ? 0.5 : 1;
  const ends = { startTangent: pointTag(tags, 12), endTangent: pointTag(tags, 13), closed, spacing };
  return fitPoints.length < 2 ? undefined : splineThrough(fitPoints, ends);
}
