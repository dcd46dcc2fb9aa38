import { cannotEdit } from "../drawing/objects/errors.ts";
import { closestParam, closestPoint } from "../geometry/closest.ts";
import { type Curve, line } from "../geometry/curve.ts";
import { endParam, normalOf, paramAtShare, pointAt, startParam, tangentAt } from "../geometry/evaluate.ts";
import { intersections } from "../geometry/intersect.ts";
import { minimumBy } from "../geometry/numeric.ts";
import { offsetCurve } from "../geometry/offset.ts";
import { bulgeSegment, type Segment } from "../geometry/segments.ts";
import {
  cross,
  distance,
  dot,
  isParallel,
  magnitude,
  samePoint,
  scale,
  subtract,
  type Vec3,
} from "../geometry/vector.ts";

/** A fillet's radius; a chamfer's two distances; or a chamfer's distance along the first line and its angle to it. */
export type CornerStyle = { radius: number } | { first: number; second: number } | { first: number; angle: number };

export interface PickedCurve {
  curve: Curve;
  pick: Vec3;
}

/** Where a curve is cut, and which side of that stays: 1 for higher parameters, -1 for lower. */
export interface Cut {
  param: number;
  keeps: 1 | -1;
}

export interface Corner {
  cuts: [Cut, Cut];
  /** The arc or line that joins the first curve to the second. A sharp corner has none. */
  link?: Segment | undefined;
}

const isStraight = ({ kind }: Curve): boolean => kind === "line" || kind === "ray";
const sign = (value: number): 1 | -1 => (value < 0 ? -1 : 1);
const BOTH = { extendFirst: true, extendSecond: true };

/** Makes a sharp corner at the point where the curves meet, keeping the picked side of each. */
function sharpCorner(a: PickedCurve, b: PickedCurve): Corner | undefined {
  const hit = minimumBy(
    intersections(a.curve, b.curve, BOTH),
    ({ point }) => distance(point, a.pick) + distance(point, b.pick),
  );
  if (!hit) return undefined;
  const cut = ({ curve, pick }: PickedCurve, param: number): Cut => {
    const picked = closestParam(curve, pick);
    // A pick exactly on the corner does not choose a side, so the longer side is kept.
    const side = samePoint(pointAt(curve, picked), hit.point) ? paramAtShare(curve, 0.5) : picked;
    return { param, keeps: sign(side - param) };
  };
  return { cuts: [cut(a, hit.first), cut(b, hit.second)] };
}

function straightCorner(a: PickedCurve, b: PickedCurve, style: CornerStyle): Corner {
  const sharp = sharpCorner(a, b);
  if (!sharp)
    throw cannotEdit(({ editing }) =>
      isParallel(tangentAt(a.curve, 0), tangentAt(b.curve, 0)) ? editing.parallel : editing.skew,
    );
  const [u, v] = [scale(tangentAt(a.curve, 0), sharp.cuts[0].keeps), scale(tangentAt(b.curve, 0), sharp.cuts[1].keeps)];
  const axis = cross(v, u);
  const opening = Math.atan2(magnitude(axis), dot(u, v));
  const first = "radius" in style ? style.radius / Math.tan(opening / 2) : style.first;
  let second = first;
  if ("second" in style) second = style.second;
  if ("angle" in style) second = (first * Math.sin(style.angle)) / Math.sin(style.angle + opening);
  if (!(second >= 0)) throw cannotEdit(({ editing }) => editing.angleTooLarge);
  if (first === 0 && second === 0) return sharp;
  const cuts = sharp.cuts.map(({ param, keeps }, i) => ({ param: param + keeps * (i ? second : first), keeps })) as [
    Cut,
    Cut,
  ];
  const [from, to] = [pointAt(a.curve, cuts[0].param), pointAt(b.curve, cuts[1].param)];
  if (!("radius" in style)) return { cuts, link: line(from, to) };
  return { cuts, link: bulgeSegment(from, to, Math.tan((Math.PI - opening) / 4), scale(axis, 1 / magnitude(axis))) };
}

/** Fillets parallel lines with a half circle at the picked end of the first, whatever the radius. */
function parallelFillet(a: PickedCurve, b: PickedCurve): Corner {
  const atEnd = a.curve.kind === "line" && distance(a.pick, a.curve.end) < distance(a.pick, a.curve.start);
  const param = atEnd ? endParam(a.curve) : 0;
  const from = pointAt(a.curve, param);
  const to = closestPoint(b.curve, from, true);
  if (samePoint(from, to)) throw cannotEdit(({ editing }) => editing.collinear);
  const outward = scale(tangentAt(a.curve, 0), atEnd ? 1 : -1);
  const other: Cut = { param: closestParam(b.curve, from, true), keeps: sign(-dot(outward, tangentAt(b.curve, 0))) };
  const normal = scale(cross(outward, subtract(to, from)), 1 / distance(from, to));
  return { cuts: [{ param, keeps: atEnd ? -1 : 1 }, other], link: bulgeSegment(from, to, 1, normal) };
}

/** Finds the fillet arc of this radius that touches both curves nearest to the picks. */
function curvedFillet(a: PickedCurve, b: PickedCurve, radius: number, normal: Vec3): Corner | undefined {
  const sides = (curve: Curve) => [radius, -radius].flatMap((by) => offsetCurve(curve, by, { normal }));
  const centers = sides(a.curve).flatMap((first) =>
    sides(b.curve).flatMap((second) => intersections(first, second, BOTH)),
  );
  const touch = ({ curve }: PickedCurve, center: Vec3) => closestPoint(curve, center, true);
  const center = minimumBy(
    centers,
    ({ point }) => distance(touch(a, point), a.pick) + distance(touch(b, point), b.pick),
  )?.point;
  if (!center) return undefined;
  const [from, to] = [touch(a, center), touch(b, center)];
  const [u, v] = [subtract(from, center), subtract(to, center)];
  const sweep = Math.atan2(dot(cross(u, v), normal), dot(u, v));
  const link = bulgeSegment(from, to, Math.tan(sweep / 4), normal);
  const cut = ({ curve }: PickedCurve, away: Vec3): Cut => {
    const param = closestParam(curve, center, true);
    return { param, keeps: sign(dot(tangentAt(curve, param), away)) };
  };
  return {
    cuts: [cut(a, scale(tangentAt(link, startParam(link)), -1)), cut(b, tangentAt(link, endParam(link)))],
    link,
  };
}

/** Computes the fillet or chamfer between two curves, neither of which is a polyline. */
export function cornerOf(a: PickedCurve, b: PickedCurve, style: CornerStyle): Corner {
  if (Object.values(style).some((value) => !(value >= 0))) throw cannotEdit(({ editing }) => editing.notPositive);
  if (isStraight(a.curve) && isStraight(b.curve)) {
    const parallel = isParallel(tangentAt(a.curve, 0), tangentAt(b.curve, 0));
    return parallel && "radius" in style ? parallelFillet(a, b) : straightCorner(a, b, style);
  }
  if (!("radius" in style)) throw cannotEdit(({ editing }) => editing.chamferNeedsLines);
  const normal = normalOf(isStraight(a.curve) ? b.curve : a.curve);
  const corner = style.radius === 0 ? sharpCorner(a, b) : normal && curvedFillet(a, b, style.radius, normal);
  if (!corner) throw cannotEdit(({ editing }) => editing.noFillet(style.radius));
  return corner;
}
