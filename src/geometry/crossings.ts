import { itemAt } from "../base/lists.ts";
import { curveBounds } from "./bounds.ts";
import { boxOf } from "./box.ts";
import { nearPairs } from "./box-pairs.ts";
import { closestParam } from "./closest.ts";
import { type Arc, type Curve, type Ellipse, type Line, line, type Polyline, type Ray, type Spline } from "./curve.ts";
import { conicAxes, derivativeAt, endParam, isClosed, pointAt, startParam, startPoint } from "./evaluate.ts";
import { flattenParams } from "./flatten.ts";
import { neighbours } from "./numeric.ts";
import {
  addScaled,
  clamp,
  cross,
  distance,
  dot,
  isParallel,
  magnitude,
  midpoint,
  scale,
  subtract,
  TAU,
  toleranceAt,
  type Vec3,
} from "./vector.ts";

export type SimpleCurve = Exclude<Curve, Polyline>;
type Straight = Line | Ray;
type Bent = Arc | Ellipse | Spline;

const isStraight = (curve: SimpleCurve): curve is Straight => curve.kind === "line" || curve.kind === "ray";

/** Returns the point of `a`'s line that is nearest to `b`'s, which is their crossing if they meet. */
function straightStraight(a: Straight, b: Straight): Vec3[] {
  const [u, v] = [derivativeAt(a, 0), derivativeAt(b, 0)];
  const normal = cross(u, v);
  if (magnitude(normal) < 1e-10) return [];
  const along = dot(cross(subtract(startPoint(b), startPoint(a)), v), normal) / dot(normal, normal);
  return [addScaled(startPoint(a), u, along)];
}

function straightConic(straight: Straight, conic: Arc | Ellipse): Vec3[] {
  const [origin, direction] = [startPoint(straight), derivativeAt(straight, 0)];
  const offset = subtract(origin, conic.center);
  const climb = dot(direction, conic.normal);
  if (Math.abs(climb) > 1e-9) return [addScaled(origin, direction, -dot(offset, conic.normal) / climb)];
  // `local` converts to coordinates in which the arc or ellipse is the unit circle.
  const [u, v] = conicAxes(conic);
  const local = (vector: Vec3): Vec3 => [dot(vector, u) / dot(u, u), dot(vector, v) / dot(v, v), 0];
  const [p, d] = [local(offset), local(direction)];
  const foot = -dot(p, d) / dot(d, d);
  const height = magnitude(addScaled(p, d, foot));
  if ((1 - height) * magnitude(u) < toleranceAt(origin) / 10) return [addScaled(origin, direction, foot)];
  const half = Math.sqrt(1 - height * height) / magnitude(d);
  return [addScaled(origin, direction, foot - half), addScaled(origin, direction, foot + half)];
}

function circleCircle(a: Arc, b: Arc): Vec3[] {
  const apart = distance(a.center, b.center);
  const tolerance = toleranceAt(a.center);
  if (apart <= tolerance) return [];
  const toward = scale(subtract(b.center, a.center), 1 / apart);
  const along = (apart * apart + (a.radius - b.radius) * (a.radius + b.radius)) / (2 * apart);
  const depth = Math.min(a.radius + b.radius - apart, apart - Math.abs(a.radius - b.radius));
  if (depth < tolerance / 10) return [addScaled(a.center, toward, Math.sign(along) * a.radius)];
  const half = Math.sqrt(Math.max(0, a.radius * a.radius - along * along));
  return [half, -half].map((side) => addScaled(addScaled(a.center, toward, along), cross(a.normal, toward), side));
}

/** Takes Gauss-Newton steps from a pair of parameters toward the place where the curves are closest. */
function converge(a: SimpleCurve, b: SimpleCurve, fromA: number, fromB: number): { point: Vec3; gap: number } {
  const keep = (curve: SimpleCurve, t: number) =>
    curve.kind === "spline" ? clamp(t, startParam(curve), endParam(curve)) : t;
  let [s, t] = [fromA, fromB];
  for (let step = 0; step < 40; step++) {
    const gap = subtract(pointAt(b, t), pointAt(a, s));
    const [u, v] = [derivativeAt(a, s), derivativeAt(b, t)];
    const normal = cross(u, v);
    const squared = dot(normal, normal);
    if (magnitude(gap) === 0 || squared < 1e-24 * dot(u, u) * dot(v, v) || squared === 0) break;
    const next = [keep(a, s + dot(cross(gap, v), normal) / squared), keep(b, t + dot(cross(gap, u), normal) / squared)];
    if (next[0] === s && next[1] === t) break;
    [s, t] = next as [number, number];
  }
  return { point: pointAt(a, s), gap: distance(pointAt(a, s), pointAt(b, t)) };
}

function whole(curve: Bent): Bent {
  if (curve.kind === "spline" || isClosed(curve)) return curve;
  return curve.kind === "arc" ? { ...curve, startAngle: 0, endAngle: TAU } : { ...curve, startParam: 0, endParam: TAU };
}

function chordsOf(curve: SimpleCurve, tolerance: number) {
  const stretches = neighbours(flattenParams(curve, tolerance));
  return { stretches, boxes: stretches.map((ends) => boxOf(ends.map((t) => pointAt(curve, t)))) };
}

function numerically(first: SimpleCurve, bent: Bent): Vec3[] {
  const b = whole(bent);
  const box = curveBounds(b);
  const size = distance(box.min, box.max);
  const nearest = isStraight(first) ? closestParam(first, midpoint(box.min, box.max), true) : 0;
  const a = isStraight(first) ? line(pointAt(first, nearest - size), pointAt(first, nearest + size)) : whole(first);
  const [chordsA, chordsB] = [chordsOf(a, size / 1000), chordsOf(b, size / 1000)];
  const found: Vec3[] = [];
  let alongside = 0;
  for (const [i, j] of nearPairs(chordsA.boxes, chordsB.boxes, size / 400)) {
    // The search starts from both ends of the chord, so that it finds both crossings if the curve crosses twice within it.
    for (const t of itemAt(chordsB.stretches, j)) {
      const seed = pointAt(b, t);
      const [from, to] = itemAt(chordsA.stretches, i);
      const chord = line(pointAt(a, from), pointAt(a, to));
      if (a.kind === "line" && distance(pointAt(a, closestParam(a, seed)), seed) > size / 4) continue;
      const s = from + ((to - from) * closestParam(chord, seed)) / (endParam(chord) || 1);
      const { point, gap } = converge(a, b, s, t);
      if (!(gap <= toleranceAt(point)) || found.some((other) => distance(other, point) < 1e-6 * size)) continue;
      found.push(point);
      if (
        magnitude(cross(derivativeAt(a, closestParam(a, point)), derivativeAt(b, closestParam(b, point)))) <
        1e-5 * magnitude(derivativeAt(a, s)) * magnitude(derivativeAt(b, t))
      )
        alongside++;
    }
  }
  // Curves that run along each other touch everywhere, which does not count as crossing.
  return alongside > 4 && alongside >= chordsB.stretches.length / 4 ? [] : found;
}

/** Lists points where the curves, taken as endless, may meet. The caller tests that each lies on both. */
export function crossingCandidates(a: SimpleCurve, b: SimpleCurve): Vec3[] {
  if (isStraight(b)) return isStraight(a) ? straightStraight(a, b) : crossingCandidates(b, a);
  if (isStraight(a) && b.kind !== "spline") return straightConic(a, b);
  if (a.kind === "arc" && b.kind === "arc" && isParallel(a.normal, b.normal)) return circleCircle(a, b);
  return numerically(a, b);
}
