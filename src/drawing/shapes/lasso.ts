// Tests an entity's shape against a selection window, polygon, fence or point, all in plan view.

import { firstOf, itemAt } from "../../base/lists.ts";
import { curveBounds } from "../../geometry/bounds.ts";
import { type Box, boxesOverlap, boxOf } from "../../geometry/box.ts";
import { type Curve, line, polyline } from "../../geometry/curve.ts";
import { distanceToEdges, type Region, regionOf } from "../../geometry/region.ts";
import { gapBetweenEdges, planEdges, protrusionOf } from "../../geometry/relations.ts";
import { type Segment, segmentStart, segmentsOf } from "../../geometry/segments.ts";
import { addScaled, distance, toleranceAt, type Vec3 } from "../../geometry/vector.ts";
import type { Shape } from "./shape.ts";

export const flat = ([x, y]: readonly number[]): Vec3 => [x!, y!, 0];
export const slackOf = (box: Box): number => 10 * Math.max(toleranceAt(box.min), toleranceAt(box.max));

export function boxHolds(outer: Box, inner: Box): boolean {
  const slack = slackOf(outer);
  return [0, 1].every(
    (axis) => inner.min[axis]! >= outer.min[axis]! - slack && inner.max[axis]! <= outer.max[axis]! + slack,
  );
}

/** Returns a curve of finite length. A ray is cut off well beyond the box. */
function finite(curve: Curve, box: Box): Curve {
  if (curve.kind !== "ray") return curve;
  const reach =
    (2 * (distance(flat(curve.origin), box.min) + distance(box.min, box.max) + 1)) /
    (Math.hypot(curve.direction[0], curve.direction[1]) || 1);
  return line(
    addScaled(curve.origin, curve.direction, curve.bothWays ? -reach : 0),
    addScaled(curve.origin, curve.direction, reach),
  );
}

export function edgesOf(curves: readonly Curve[]): Segment[] {
  return curves.flatMap((curve) => {
    if (curve.kind === "line") return line(flat(curve.start), flat(curve.end));
    const edges = planEdges([curve]);
    return edges.length || curve.kind !== "polyline"
      ? edges
      : curve.vertices.map(({ point }) => line(flat(point), flat(point)));
  });
}

function edgesNear(shape: Shape, box: Box, margin: number): Segment[] {
  return edgesOf(
    shape.curves.map((curve) => finite(curve, box)).filter((curve) => boxesOverlap(curveBounds(curve), box, margin)),
  );
}

const covers = (shape: Shape, point: Vec3): boolean =>
  shape.fills.some(
    (loops) =>
      loops.some((loop) => boxesOverlap(curveBounds(loop), { min: point, max: point })) &&
      regionOf(loops).contains(point),
  );

/** A selection polygon, or an open fence line, that entities' shapes are tested against. */
export class Lasso {
  readonly box: Box;
  private readonly points: Vec3[];
  private readonly closed: boolean;
  private madeRegion: Region | undefined;

  constructor(points: readonly (readonly number[])[], closed: boolean) {
    this.points = points.map(flat);
    this.closed = closed;
    this.box = boxOf(this.points);
  }

  private get region(): Region {
    this.madeRegion ??= regionOf([polyline(this.points, true)]);
    return this.madeRegion;
  }

  /** Whether any of the shape touches the lasso, or lies within a closed one. */
  touches(shape: Shape): boolean {
    const slack = slackOf(this.box);
    const edges = edgesNear(shape, this.box, slack);
    if (this.closed && edges.some((edge) => this.region.contains(segmentStart(edge)))) return true;
    const own =
      this.points.length > 1
        ? segmentsOf(polyline(this.points, this.closed))
        : [line(firstOf(this.points), firstOf(this.points))];
    return (edges.length > 0 && gapBetweenEdges(edges, own).distance <= slack) || covers(shape, firstOf(this.points));
  }

  /** Whether all of the shape is within the lasso or on it. */
  holds(shape: Shape): boolean {
    const { region } = this;
    if (!shape.curves.length || !region.edges.length || shape.curves.some(({ kind }) => kind === "ray")) return false;
    const edges = edgesOf(shape.curves);
    const isIn = (point: Vec3): boolean =>
      region.contains(point) || distanceToEdges(region.edges, point) <= region.tolerance;
    return edges.every((edge) => isIn(segmentStart(edge))) && !protrusionOf(edges, region);
  }
}

export const rectangleOf = (a: readonly number[], b: readonly number[]): Vec3[] => [
  flat(a),
  [firstOf(b), itemAt(a, 1), 0],
  flat(b),
  [firstOf(a), itemAt(b, 1), 0],
];

/** Returns a point's distance to a shape, or Infinity beyond `reach`. Inside a fill it is `reach`, so lines win a pick. */
export function distanceToShape(shape: Shape, point: Vec3, reach: number): number {
  const at = flat(point);
  const gap = distanceToEdges(edgesNear(shape, { min: at, max: at }, reach), at);
  if (gap <= reach) return gap;
  return covers(shape, at) ? reach : Infinity;
}
