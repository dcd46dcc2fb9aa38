import { firstOf, itemAt } from "../base/lists.ts";
import { curveBounds } from "./bounds.ts";
import { nearPairs } from "./box-pairs.ts";
import { closestParam, closestPoint, distanceToCurve } from "./closest.ts";
import type { Curve } from "./curve.ts";
import { paramAtShare, pointAtShare, tangentAt } from "./evaluate.ts";
import { intersections } from "./intersect.ts";
import { evenSteps, minimumBy, neighbours, sum } from "./numeric.ts";
import { splitCurve } from "./portion.ts";
import {
  combineRegions,
  distanceToEdges,
  overlapArea,
  placeEdges,
  planOutlines,
  type Region,
  solidArea,
} from "./region.ts";
import { type Segment, segmentEnd, segmentLength, segmentStart, segmentsOf } from "./segments.ts";
import { addScaled, cross, distance, dot, subtract, type Vec3, Z_AXIS } from "./vector.ts";

/** The shortest line between two shapes. */
export interface Gap {
  distance: number;
  from: Vec3;
  to: Vec3;
}

/** Converts finite curves to lines and arcs in plan view. */
export function planEdges(curves: readonly Curve[]): Segment[] {
  return planOutlines(curves).outlines.flatMap(segmentsOf);
}

/** Lists the points of `edge` at which it can be nearest to `other` without crossing it. */
function nearestCandidates(edge: Segment, other: Segment): Vec3[] {
  const ends = [segmentStart(edge), segmentEnd(edge)];
  const feet = [segmentStart(other), segmentEnd(other)].map((end) => closestPoint(edge, end));
  if (other.kind === "arc") feet.push(closestPoint(edge, other.center));
  if (edge.kind === "arc") {
    const across = other.kind === "arc" ? subtract(edge.center, other.center) : cross(Z_AXIS, tangentAt(other, 0));
    feet.push(...[1, -1].map((side) => closestPoint(edge, addScaled(edge.center, across, side))));
  }
  return [...ends, ...feet];
}

function gapOfPair(a: Segment, b: Segment): Gap {
  const [hit] = intersections(a, b);
  if (hit) return { distance: 0, from: hit.point, to: hit.point };
  const from = minimumBy(nearestCandidates(a, b), (point) => distanceToCurve(b, point))!;
  const to = closestPoint(b, from);
  return { distance: distance(from, to), from, to };
}

/** Finds the shortest line between two sets of edges, neither of them empty. */
export function gapBetweenEdges(a: readonly Segment[], b: readonly Segment[]): Gap {
  const nearB = minimumBy(b, (edge) => distanceToCurve(edge, segmentStart(firstOf(a))))!;
  let best = gapOfPair(minimumBy(a, (edge) => distanceToCurve(edge, segmentStart(nearB)))!, nearB);
  for (const [i, j] of nearPairs(a.map(curveBounds), b.map(curveBounds), best.distance)) {
    if (best.distance === 0) break;
    const gap = gapOfPair(itemAt(a, i), itemAt(b, j));
    if (gap.distance < best.distance) best = gap;
  }
  return best;
}

/** Returns the distance between two regions: 0 if they touch, overlap, or one holds the other. */
export function regionDistance(a: Region, b: Region): number {
  if (a.edges.length === 0 || b.edges.length === 0) return Infinity;
  const gap = gapBetweenEdges(a.edges, b.edges).distance;
  return gap <= Math.max(a.tolerance, b.tolerance) || overlapArea(a, b) > 0 ? 0 : gap;
}

/** Returns how far a point is outside a region: 0 inside it or on its edge. */
export function distanceOutside(region: Region, point: Vec3): number {
  const flat: Vec3 = [point[0], point[1], 0];
  const away = region.contains(flat) ? 0 : distanceToEdges(region.edges, flat);
  return away > region.tolerance ? away : 0;
}

/** Finds the point of an edge that is farthest from some other edges, by scanning an ever narrower interval. */
function farthestFrom(edge: Segment, others: readonly Segment[]): Vec3 {
  let [low, high, best] = [0, 1, 0];
  for (let round = 0; round < 16; round++) {
    const count = round === 0 ? 64 : 8;
    best = minimumBy(evenSteps(low, high, count), (share) => -distanceToEdges(others, pointAtShare(edge, share)))!;
    const step = (high - low) / count;
    [low, high] = [Math.max(0, best - step), Math.min(1, best + step)];
  }
  return pointAtShare(edge, best);
}

export interface Protrusion {
  /** How far the farthest point of the outline is from the boundary. */
  distance: number;
  point: Vec3;
}

/** Finds where edges reach farthest out of a boundary. Returns undefined if they stay inside it or on it. */
export function protrusionOf(
  edges: readonly Segment[],
  boundary: Region,
  tolerance = boundary.tolerance,
): Protrusion | undefined {
  const reaches = placeEdges(edges, boundary, tolerance)
    .filter(([, place]) => place === "outside")
    .map(([piece]) => farthestFrom(piece, boundary.edges))
    .map((point) => ({ point, distance: distanceToEdges(boundary.edges, point) }));
  return minimumBy(reaches, (reach) => -reach.distance);
}

export interface Containment {
  inside: boolean;
  outsideArea: number;
  /** Where the outline reaches out of the boundary. It is missing if the outline only covers one of the boundary's holes. */
  protrusion?: Protrusion;
}

export function containment(region: Region, boundary: Region): Containment {
  const outsideArea = solidArea(combineRegions(region, boundary, "difference"));
  const protrusion = protrusionOf(region.edges, boundary, Math.max(region.tolerance, boundary.tolerance));
  return { inside: outsideArea === 0 && !protrusion, outsideArea, ...(protrusion && { protrusion }) };
}

/** The cosine of 5 degrees. Edges face each other if they are within that angle of running opposite ways. */
const FACING_COSINE = Math.cos(Math.PI / 36);
const STEPS_PER_STRETCH = 16;

/**
 * Returns the length of `a`'s outline that faces `b`'s across no more than `gap`, such as the wall that two rooms share. Regions
 * that only meet at a corner share none.
 */
export function sharedLength(a: Region, b: Region, gap = 0): number {
  const tolerance = Math.max(a.tolerance, b.tolerance);
  const reach = gap + 2 * tolerance;
  const nearby = a.edges.map((): Segment[] => []);
  for (const [i, j] of nearPairs(a.edges.map(curveBounds), b.edges.map(curveBounds), reach))
    itemAt(nearby, i).push(itemAt(b.edges, j));

  const faces = (edge: Segment, share: number, other: Segment): boolean => {
    const [point, tangent] = [pointAtShare(edge, share), tangentAt(edge, paramAtShare(edge, share))];
    const t = closestParam(other, point, true);
    const link = subtract(closestPoint(other, point), point);
    const square = t === closestParam(other, point) && dot(tangent, tangentAt(other, t)) < -FACING_COSINE;
    return square && dot(link, link) <= reach * reach && cross(tangent, link)[2] <= 2 * tolerance;
  };
  const lengths = a.edges.flatMap((edge, i) => {
    const others = itemAt(nearby, i);
    if (others.length === 0) return [];
    const cuts = others.flatMap((other) =>
      [segmentStart(other), segmentEnd(other)].map((end) => closestParam(edge, end)),
    );
    return (splitCurve(edge, cuts) as Segment[]).map((piece) => {
      const middles = neighbours(evenSteps(0, 1, STEPS_PER_STRETCH)).map(([from, to]) => (from + to) / 2);
      const facing = middles.filter((share) => others.some((other) => faces(piece, share, other)));
      return (segmentLength(piece) * facing.length) / STEPS_PER_STRETCH;
    });
  });
  return sum(lengths) > 4 * tolerance ? sum(lengths) : 0;
}
