import { firstOf, itemAt } from "../base/lists.ts";
import { curveBounds } from "./bounds.ts";
import type { Box } from "./box.ts";
import { nearPairs } from "./box-pairs.ts";
import { closestParam } from "./closest.ts";
import { crossingCandidates, type SimpleCurve } from "./crossings.ts";
import type { Curve } from "./curve.ts";
import { endParam, endPoint, isClosed, pointAt, shareAtParam, startParam, startPoint } from "./evaluate.ts";
import { segmentLength, segmentsOf } from "./segments.ts";
import { clamp, samePoint, TOLERANCE, toleranceAt, type Vec3 } from "./vector.ts";

export interface Intersection {
  point: Vec3;
  /** The intersection's parameter on each curve. On an extension it lies outside the curve's range. */
  first: number;
  second: number;
}

export interface IntersectOptions {
  /** Whether to extend each curve: lines go on, arcs and ellipses close, and polylines extend at both ends. Splines do not. */
  extendFirst?: boolean;
  extendSecond?: boolean;
  tolerance?: number;
}

interface Piece {
  curve: SimpleCurve;
  low: number;
  high: number;
  /** The piece's index, if it is a segment of a polyline. */
  index?: number;
}

const EVERYWHERE: Box = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, Infinity] };

function piecesOf(curve: Curve, extend: boolean): Piece[] {
  const piece = (part: SimpleCurve, before: boolean, after: boolean): Piece => ({
    curve: part,
    low: before ? -Infinity : startParam(part),
    high: after ? Infinity : endParam(part),
  });
  if (curve.kind !== "polyline") return [piece(curve, extend, extend)];
  const open = extend && !curve.closed;
  return [...segmentsOf(curve).entries()]
    .filter(([, segment]) => segmentLength(segment) > TOLERANCE)
    .map(([index, segment], i, all) => ({ ...piece(segment, open && i === 0, open && i === all.length - 1), index }));
}

const boxOfPiece = ({ curve, low, high }: Piece): Box =>
  Number.isFinite(high - low) ? curveBounds(curve) : EVERYWHERE;

/** Returns the whole curve's parameter at a point, if the point lies on this piece. */
function paramOn({ curve, low, high, index }: Piece, point: Vec3, tolerance: number): number | undefined {
  let t = closestParam(curve, point, true);
  // An arc that is extended at one end only reaches a point by going round in that direction.
  if (curve.kind === "arc" && !samePoint(pointAt(curve, clamp(t, low, high)), point, tolerance)) {
    if (t < low && high === Infinity) t += 2 * Math.PI;
    else if (t > high && low === -Infinity) t -= 2 * Math.PI;
  }
  t = clamp(t, low, high);
  if (!samePoint(pointAt(curve, t), point, tolerance)) return undefined;
  return index === undefined ? t : index + shareAtParam(curve, t);
}

/** Finds where two pieces meet. If they do not cross, their ends are tested, so that a glancing touch is not missed. */
function meetings(a: Piece, b: Piece, given: number | undefined): Intersection[] {
  const test = (point: Vec3): Intersection[] => {
    const tolerance = given ?? 10 * toleranceAt(point);
    const first = paramOn(a, point, tolerance);
    const second = first === undefined ? undefined : paramOn(b, point, tolerance);
    return first === undefined || second === undefined ? [] : [{ point, first, second }];
  };
  const crossings = crossingCandidates(a.curve, b.curve).flatMap(test);
  if (crossings.length > 0 || !Number.isFinite(a.high - a.low + b.high - b.low)) return crossings;
  const endless = isClosed(a.curve) || isClosed(b.curve) || (a.curve.kind === "line" && b.curve.kind === "line");
  if (endless && given === undefined) return [];
  const ends = [a, b].flatMap(({ curve }) => [startPoint(curve), endPoint(curve)]).flatMap(test);
  return given !== undefined || ends.every(({ point }) => samePoint(point, firstOf(ends).point, 1e-6)) ? ends : [];
}

/**
 * Finds the points that two curves share in space, in order along the first. A stretch that they share gives none, unless a
 * `tolerance` is given: then its ends count.
 */
export function intersections(first: Curve, second: Curve, options: IntersectOptions = {}): Intersection[] {
  const [a, b] = [piecesOf(first, options.extendFirst ?? false), piecesOf(second, options.extendSecond ?? false)];
  const single = a.length === 1 && b.length === 1 && first.kind !== "spline" && second.kind !== "spline";
  const margin = options.tolerance ?? 1e-6;
  const pairs = single ? [[0, 0] as const] : [...nearPairs(a.map(boxOfPiece), b.map(boxOfPiece), margin)];
  const found = pairs
    .flatMap(([i, j]) => meetings(itemAt(a, i), itemAt(b, j), options.tolerance))
    .sort((p, q) => p.first - q.first);
  const same = (p: Intersection, q: Intersection) =>
    samePoint(p.point, q.point, options.tolerance ?? 10 * toleranceAt(p.point));
  return found.filter(
    (hit, i) => i === 0 || !(same(hit, itemAt(found, i - 1)) || (i === found.length - 1 && same(hit, firstOf(found)))),
  );
}

/** Rules out most pairs of lines quickly: one lies wholly to one side of the other, or they only share an end. */
function cannotCut(a: Curve, b: Curve, tolerance: number): boolean {
  if (a.kind !== "line" || b.kind !== "line") return false;
  const [dx, dy] = [a.end[0] - a.start[0], a.end[1] - a.start[1]];
  const margin = 2 * tolerance * Math.hypot(dx, dy);
  const side = (point: Vec3) => dx * (point[1] - a.start[1]) - dy * (point[0] - a.start[0]);
  const [from, to] = [side(b.start), side(b.end)];
  if ((from > margin && to > margin) || (from < -margin && to < -margin)) return true;
  return a.end === b.start && Math.abs(to) > 1e6 * margin;
}

/** Lists, for each curve, the parameters at which the other curves and the `cutters` meet it. */
export function mutualCuts(curves: readonly Curve[], tolerance: number, cutters: readonly Curve[] = []): number[][] {
  const cuts = curves.map((): number[] => []);
  const all = curves.concat(cutters);
  const boxes = all.map(curveBounds);
  for (const [i, j] of nearPairs(boxes.slice(0, curves.length), boxes, tolerance)) {
    if (i >= j || cannotCut(itemAt(all, i), itemAt(all, j), tolerance)) continue;
    for (const { first, second } of intersections(itemAt(all, i), itemAt(all, j), { tolerance })) {
      cuts[i]?.push(first);
      cuts[j]?.push(second);
    }
  }
  return cuts;
}
