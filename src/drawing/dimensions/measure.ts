import { CadproofError } from "../../base/errors.ts";
import { firstOf, lastOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { numberTag, pointTag, type Tags } from "../../formats/tags.ts";
import { worldToOcs } from "../../geometry/matrix.ts";
import {
  addScaled,
  angleOf,
  cross,
  distance,
  dot,
  normalizeAngle,
  ORIGIN,
  polar,
  subtract,
  TAU,
  toRadians,
  type Vec3,
  Z_AXIS,
} from "../../geometry/vector.ts";

/** The kinds of dimension, indexed by the low bits of group 70. */
export const DIMENSION_KINDS = ["linear", "aligned", "angular", "diameter", "radius", "angular3", "ordinate"] as const;
export type DimensionKind = (typeof DIMENSION_KINDS)[number];

export const DIMENSION_FLAGS = { ownBlock: 32, ordinateX: 64, textMoved: 128 } as const;

/** Whether a dimension is an arc length. Its subclass is tested, since files differ in the kind that group 70 gives. */
export const isArcLength = (tags: Tags): boolean =>
  tags.some(([code, value]) => code === 100 && value === "AcDbArcDimension");

export const dimensionKind = (tags: Tags): DimensionKind =>
  isArcLength(tags) ? "angular3" : (DIMENSION_KINDS[numberTag(tags, 70) & 7] ?? "linear");

/** Returns a defining point in the dimension's own plane. Groups 11 and 16 are stored that way; the others are in WCS. */
export function planePoint(tags: Tags, code: number): Vec3 {
  const normal = pointTag(tags, 210, Z_AXIS);
  const [x, y] = code === 11 || code === 16 ? pointTag(tags, code) : worldToOcs(pointTag(tags, code), normal);
  return [x, y, worldToOcs(pointTag(tags, 10), normal)[2]];
}

/** Returns the angle of the UCS's X axis at the time when the dimension was made. */
export const horizontalOf = (tags: Tags): number => -toRadians(numberTag(tags, 51));

/** Returns the direction of a linear or aligned dimension's line. */
export function lineAngle(tags: Tags): number {
  if (dimensionKind(tags) === "linear") return toRadians(numberTag(tags, 50));
  return angleOf(subtract(planePoint(tags, 14), planePoint(tags, 13)));
}

export interface MeasuredAngle {
  center: Vec3;
  start: number;
  sweep: number;
  /** The points that define each side of the angle, with the side at `start` first. */
  sides: [Vec3[], Vec3[]];
  arcPoint: Vec3;
}

/** Finds the angle that a dimension measures: the one that holds its arc. An arc length runs counterclockwise. */
export function measuredAngle(tags: Tags): MeasuredAngle {
  const at = (code: number) => planePoint(tags, code);
  let [center, arcPoint] = [at(15), at(10)];
  let rays = [13, 14].map((code) => ({ angle: angleOf(subtract(at(code), center)), points: [at(code)] }));
  if (dimensionKind(tags) === "angular") {
    const [first, second] = [subtract(at(14), at(13)), subtract(at(10), at(15))];
    const turn = cross(first, second)[2];
    if (Math.abs(turn) <= 1e-12 * Math.hypot(...first) * Math.hypot(...second)) {
      throw new CadproofError("degenerate", ...messages().drawing.parallelSides);
    }
    center = addScaled(at(13), first, cross(subtract(at(15), at(13)), second)[2] / turn);
    arcPoint = at(16);
    rays = [0, Math.PI].flatMap((half) => [
      { angle: angleOf(first) + half, points: [at(13), at(14)] },
      { angle: angleOf(second) + half, points: [at(15), at(10)] },
    ]);
  }
  const towardArc = angleOf(subtract(arcPoint, center));
  if (!isArcLength(tags))
    rays.sort((a, b) => normalizeAngle(towardArc - a.angle) - normalizeAngle(towardArc - b.angle));
  const [from, to] = [firstOf(rays), lastOf(rays)];
  const sweep = normalizeAngle(to.angle - from.angle) % TAU;
  return { center, start: from.angle, sweep, sides: [from.points, to.points], arcPoint };
}

/** Measures a dimension in drawing units, or radians for an angle, before the scale factor DIMLFAC is applied. */
export function measureDimension(tags: Tags): number {
  const along = (from: number, to: number, angle: number) =>
    Math.abs(dot(subtract(planePoint(tags, to), planePoint(tags, from)), polar(ORIGIN, angle, 1)));
  switch (dimensionKind(tags)) {
    case "linear":
    case "aligned":
      return along(13, 14, lineAngle(tags));
    case "radius":
    case "diameter":
      return distance(planePoint(tags, 10), planePoint(tags, 15));
    case "ordinate":
      return along(10, 13, horizontalOf(tags) + (numberTag(tags, 70) & DIMENSION_FLAGS.ordinateX ? 0 : Math.PI / 2));
    default:
      return measuredAngle(tags).sweep * (isArcLength(tags) ? distance(planePoint(tags, 15), planePoint(tags, 13)) : 1);
  }
}
