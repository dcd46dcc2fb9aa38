import { itemAt } from "../base/lists.ts";
import { curveBounds } from "./bounds.ts";
import { type Box, boxesOverlap, unionOfBoxes } from "./box.ts";
import { nearPairs } from "./box-pairs.ts";
import { distanceToCurve } from "./closest.ts";
import type { Curve, Polyline } from "./curve.ts";
import { endsMeet, paramAtShare, pointAtShare, tangentAt } from "./evaluate.ts";
import { toPolyline } from "./flatten.ts";
import { intersections, mutualCuts } from "./intersect.ts";
import { sweptArea } from "./measure.ts";
import { minimumBy, sum } from "./numeric.ts";
import { reverseCurve, splitCurve } from "./portion.ts";
import { type Segment, segmentLength, segmentsOf } from "./segments.ts";
import { planView } from "./transform.ts";
import { addScaled, clamp, cross, distance, TOLERANCE, toleranceAt, type Vec3, Z_AXIS } from "./vector.ts";

/** An area of the XY plane. Its edges are in no order; each has the inside on its left. */
export interface Region {
  readonly edges: readonly Segment[];
  readonly box: Box;
  /** Edges closer together than this are one edge. */
  readonly tolerance: number;
  /** Whether a point is in the region. For a point on an edge, either answer is possible. */
  contains(point: Vec3): boolean;
}

/** A region's tolerance as a fraction of its size: 0.0001 mm for a room of 10 m. It absorbs rounding in saved files. */
const RELATIVE_TOLERANCE = 1e-8;

/** Whether a curve encloses an area: it is closed, or it ends where it starts. */
export function isLoop(curve: Curve): boolean {
  if (curve.kind === "ray" || curve.kind === "line") return false;
  const { min, max } = curveBounds(curve);
  return endsMeet(curve, Math.max(toleranceAt(min), RELATIVE_TOLERANCE * distance(min, max)));
}

const bandCache = new WeakMap<Polyline, (y: number) => readonly number[]>();

/** Indexes a loop's segments by height, so that testing a point need not visit every segment of a long outline. */
function bandsOf(loop: Polyline): (y: number) => readonly number[] {
  const boxes = segmentsOf(loop).map(curveBounds);
  const { min, max } = unionOfBoxes(boxes);
  const count = Math.ceil(Math.sqrt(boxes.length) * 4);
  const bandAt = (y: number) => clamp(Math.floor(((y - min[1]) / (max[1] - min[1])) * count) || 0, 0, count);
  const bands = Array.from({ length: count + 1 }, (): number[] => []);
  for (const [i, box] of boxes.entries()) {
    for (let band = bandAt(box.min[1]); band <= bandAt(box.max[1]); band++) itemAt(bands, band).push(i);
  }
  return (y) => itemAt(bands, bandAt(y));
}

const BANDS_FROM_VERTICES = 32;

function segmentsAtHeight(loop: Polyline, y: number): Iterable<number> {
  if (loop.vertices.length < BANDS_FROM_VERTICES) return loop.vertices.keys();
  if (!bandCache.has(loop)) bandCache.set(loop, bandsOf(loop));
  return bandCache.get(loop)!(y);
}

/** Whether a point is inside a closed polyline of the XY plane, by the even-odd rule. */
export function encloses(loop: Polyline, [x, y]: Vec3): boolean {
  const { vertices } = loop;
  let inside = false;
  for (const i of segmentsAtHeight(loop, y)) {
    const { point: a, bulge } = itemAt(vertices, i);
    const b = itemAt(vertices, (i + 1) % vertices.length).point;
    const straddles = a[1] > y !== b[1] > y;
    if (!straddles && bulge === 0) continue;
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    // A point exactly on the chord is treated as if moved slightly right, and then slightly up, to break the tie.
    const onLeft = (dx * (y - a[1]) - dy * (x - a[0]) || -dy || dx) > 0;
    if (straddles && onLeft === dy > 0) inside = !inside;
    const segment = segmentsOf(loop)[i];
    if (segment?.kind === "arc" && onLeft === bulge < 0) {
      if (Math.hypot(x - segment.center[0], y - segment.center[1]) < segment.radius) inside = !inside;
    }
  }
  return inside;
}

/** Returns a point `by` to the left of an edge, at the fraction `share` along it. A negative `by` is to its right. */
export function besideEdge(edge: Segment, share: number, by: number): Vec3 {
  return addScaled(pointAtShare(edge, share), cross(Z_AXIS, tangentAt(edge, paramAtShare(edge, share))), by);
}

/** Cuts segments wherever they meet each other. Pieces too short to matter are dropped. */
export function cutAtCrossings(segments: readonly Segment[], tolerance: number): Segment[] {
  const cuts = mutualCuts(segments, tolerance);
  const pieces = segments.flatMap((segment, i) => splitCurve(segment, itemAt(cuts, i)) as Segment[]);
  return pieces.filter((piece) => segmentLength(piece) > tolerance);
}

/** Converts curves to polylines in plan view, and returns the tolerance that suits their size and kind. */
export function planOutlines(curves: readonly Curve[]): { outlines: Polyline[]; box: Box; tolerance: number } {
  const flat = curves.map(planView);
  const box = unionOfBoxes(flat.map(curveBounds));
  const size = flat.length > 0 ? distance(box.min, box.max) : 0;
  const fit = flat.some(({ kind }) => kind === "spline" || kind === "ellipse") ? 10 * RELATIVE_TOLERANCE * size : 0;
  const least = flat.length > 0 ? 10 * toleranceAt(box.min) : TOLERANCE;
  const tolerance = Math.max(least, RELATIVE_TOLERANCE * size, 4 * fit);
  return { outlines: flat.map((curve) => toPolyline(curve, fit)), box, tolerance };
}

function closedUp(outline: Polyline): Polyline {
  if (outline.closed) return outline;
  const vertices = outline.vertices.map((vertex, i, all) => (i < all.length - 1 ? vertex : { ...vertex, bulge: 0 }));
  return {
    ...outline,
    closed: true,
    vertices,
  };
}

/**
 * Returns the region that loops enclose in plan view. A loop inside another is a hole, and they may cross themselves and each
 * other. An open curve is closed by a straight line.
 */
export function regionOf(curves: readonly Curve[]): Region {
  const plans = curves.map((curve) => planOutlines([curve]));
  const loops = plans.flatMap((plan) => plan.outlines).map(closedUp);
  const tolerance = plans.reduce((most, plan) => Math.max(most, plan.tolerance), TOLERANCE);
  const contains = (point: Vec3) => loops.reduce((inside, loop) => inside !== encloses(loop, point), false);
  const segments = loops.flatMap(segmentsOf).filter((segment) => segmentLength(segment) > tolerance);
  const edges = cutAtCrossings(segments, tolerance).flatMap((edge) => {
    const [left, right] = [contains(besideEdge(edge, 0.47, tolerance)), contains(besideEdge(edge, 0.47, -tolerance))];
    if (left === right) return [];
    return [left ? edge : (reverseCurve(edge) as Segment)];
  });
  return { edges, box: unionOfBoxes(plans.map((plan) => plan.box)), tolerance, contains };
}

export function regionArea({ edges, box }: Region): number {
  return Math.max(0, sum(edges.map((edge) => sweptArea(edge, box.min)[2])));
}

export const regionPerimeter = (region: Region): number => sum(region.edges.map(segmentLength));

export function distanceToEdges(edges: readonly Segment[], point: Vec3): number {
  return edges.reduce((least, edge) => Math.min(least, distanceToCurve(edge, point)), Infinity);
}

/** Where a piece of an edge lies relative to a region. On the region's edge, it runs the same way (`along`) or `against` it. */
export type Placement = "inside" | "outside" | "along" | "against";

/** Cuts edges where they meet a region's, and says where each piece lies. */
export function placeEdges(edges: readonly Segment[], region: Region, tolerance: number): [Segment, Placement][] {
  const nearby = edges.map((): Segment[] => []);
  for (const [i, j] of nearPairs(edges.map(curveBounds), region.edges.map(curveBounds), tolerance)) {
    itemAt(nearby, i).push(itemAt(region.edges, j));
  }
  return edges.flatMap((edge, i) => {
    const others = itemAt(nearby, i);
    const cuts = others.flatMap((other) => intersections(edge, other, { tolerance }).map((hit) => hit.first));
    return (splitCurve(edge, cuts) as Segment[]).map((piece): [Segment, Placement] => {
      const clearance = (share: number) => distanceToEdges(others, pointAtShare(piece, share));
      const share = minimumBy([0.5, 0.25, 0.75], (at) => -clearance(at))!;
      if (clearance(share) > tolerance)
        return [piece, region.contains(pointAtShare(piece, share)) ? "inside" : "outside"];
      return [piece, region.contains(besideEdge(piece, share, 2 * tolerance)) ? "along" : "against"];
    });
  });
}

const OPERATIONS = {
  intersection: { first: ["inside", "along"], second: "inside", keeps: (a: boolean, b: boolean) => a && b },
  union: { first: ["outside", "along"], second: "outside", keeps: (a: boolean, b: boolean) => a || b },
  difference: { first: ["outside", "against"], second: "inside", keeps: (a: boolean, b: boolean) => a && !b },
};

export function combineRegions(a: Region, b: Region, operation: keyof typeof OPERATIONS): Region {
  const { first, second, keeps } = OPERATIONS[operation];
  const tolerance = Math.max(a.tolerance, b.tolerance);
  const ofA = placeEdges(a.edges, b, tolerance).flatMap(([edge, place]) => (first.includes(place) ? [edge] : []));
  const ofB = placeEdges(b.edges, a, tolerance).flatMap(([edge, place]) => (place === second ? [edge] : []));
  const edges = [...ofA, ...(operation === "difference" ? (ofB.map(reverseCurve) as Segment[]) : ofB)];
  const contains = (point: Vec3) => keeps(a.contains(point), b.contains(point));
  return { edges, box: unionOfBoxes(edges.map(curveBounds)), tolerance, contains };
}

/** Returns a region's area, or 0 if it is only a sliver that rounding could have made. */
export function solidArea(region: Region): number {
  const area = regionArea(region);
  return area > (region.tolerance * regionPerimeter(region)) / 2 ? area : 0;
}

/** Returns the area that two regions share. It is exactly 0 if they only share edges or corners. */
export function overlapArea(a: Region, b: Region): number {
  const apart = !boxesOverlap(a.box, b.box, -Math.max(a.tolerance, b.tolerance));
  return apart ? 0 : solidArea(combineRegions(a, b, "intersection"));
}
