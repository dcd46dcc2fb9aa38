import { CadproofError } from "../base/errors.ts";
import { firstOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { type Curve, type Ellipse, line, type Polyline, polyline, type Spline } from "./curve.ts";
import { endParam, isClosed, normalOf, paramSpan, pointAt, startParam } from "./evaluate.ts";
import { evenSteps, neighbours } from "./numeric.ts";
import { splineBreaks } from "./nurbs.ts";
import { arcThrough, polylineAlong, type Segment, segmentsOf } from "./segments.ts";
import { clamp, cross, distance, magnitude, normalize, subtract, type Vec3, Z_AXIS } from "./vector.ts";

const MAX_CHORDS_PER_ARC = 4096;
const MAX_HALVINGS = 10;

const endless = () => new CadproofError("unbounded", ...messages().geometry.endless);

/** Lists parameters so close together that the curve bends only gently, and one way, between two of them. */
export function sampleParams(curve: Ellipse | Spline): number[] {
  if (curve.kind === "ellipse")
    return evenSteps(curve.startParam, curve.endParam, Math.ceil(paramSpan(curve) * 8) || 1);
  const spans = neighbours(splineBreaks(curve));
  return [startParam(curve), ...spans.flatMap(([from, to]) => evenSteps(from, to, 3 * curve.degree).slice(1))];
}

/** Returns how far a point is from the whole line or circle of a segment. */
function strayFrom(segment: Segment, point: Vec3): number {
  if (segment.kind === "arc") return Math.abs(distance(point, segment.center) - segment.radius);
  return magnitude(cross(subtract(point, segment.start), normalize(subtract(segment.end, segment.start))));
}

/** Halves each interval between `params` until it is close enough, and returns all the resulting parameters. */
export function refineParams(params: readonly number[], closeEnough: (from: number, to: number) => boolean): number[] {
  const found = [firstOf(params)];
  const refine = (from: number, to: number, depth: number): void => {
    if (depth === MAX_HALVINGS || closeEnough(from, to)) {
      found.push(to);
      return;
    }
    refine(from, (from + to) / 2, depth + 1);
    refine((from + to) / 2, to, depth + 1);
  };
  for (const [from, to] of neighbours(params)) refine(from, to, 0);
  return found;
}

/** Returns the parameters of the points that `flatten` gives. */
export function flattenParams(curve: Curve, tolerance: number): number[] {
  switch (curve.kind) {
    case "ray":
      throw endless();
    case "line":
      return [0, endParam(curve)];
    case "arc": {
      const step = Math.min(Math.PI / 4, 2 * Math.acos(clamp(1 - tolerance / curve.radius, -1, 1)));
      const count = clamp(Math.ceil(paramSpan(curve) / step) || 1, 1, MAX_CHORDS_PER_ARC);
      return evenSteps(curve.startAngle, curve.endAngle, count);
    }
    case "polyline": {
      const rest = segmentsOf(curve).flatMap((segment, i) =>
        segment.kind === "line" ? i + 1 : evenSteps(i, i + 1, flattenParams(segment, tolerance).length - 1).slice(1),
      );
      return curve.vertices.length > 0 ? [0, ...rest] : [];
    }
    default:
      return refineParams(sampleParams(curve), (from, to) => {
        const chord = line(pointAt(curve, from), pointAt(curve, to));
        return !(strayFrom(chord, pointAt(curve, (from + to) / 2)) > tolerance);
      });
  }
}

/** Approximates a curve by points whose chords stay within `tolerance`. A closed curve ends on its first point again. */
export function flatten(curve: Curve, tolerance: number): Vec3[] {
  return flattenParams(curve, tolerance).map((t) => pointAt(curve, t));
}

/** Converts a curve to a polyline: exactly for lines and arcs, and with arcs within `tolerance` for the others. */
export function toPolyline(curve: Curve, tolerance: number): Polyline {
  if (curve.kind === "polyline") return curve;
  if (curve.kind === "ray") throw endless();
  const normal = normalOf(curve);
  if (curve.kind === "line") return polylineAlong([curve], false, normal);
  if (curve.kind === "arc") {
    if (!isClosed(curve)) return polylineAlong([curve], false, normal);
    const ends = [pointAt(curve, curve.startAngle), pointAt(curve, curve.startAngle + Math.PI)];
    return polyline(ends, true, [1, 1], normal);
  }
  if (!normal) return polyline(flatten(curve, tolerance), false, [], Z_AXIS);
  const fit = (from: number, to: number): Segment => {
    const [start, middle, end] = evenSteps(from, to, 2).map((t) => pointAt(curve, t)) as [Vec3, Vec3, Vec3];
    const chord = line(start, end);
    return (strayFrom(chord, middle) > tolerance / 4 && arcThrough(start, middle, end)) || chord;
  };
  const params = refineParams(sampleParams(curve), (from, to) => {
    const segment = fit(from, to);
    return ![0.21, 0.79].some((share) => strayFrom(segment, pointAt(curve, from + share * (to - from))) > tolerance);
  });
  const segments = neighbours(params).map(([from, to]) => fit(from, to));
  return polylineAlong(segments, isClosed(curve), normal);
}
