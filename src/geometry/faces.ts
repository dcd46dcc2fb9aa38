import { firstOf, itemAt } from "../base/lists.ts";
import { boxOf } from "./box.ts";
import { nearPairs } from "./box-pairs.ts";
import type { Curve, Polyline } from "./curve.ts";
import { endParam, paramSpan, pointAtShare, startParam, tangentAt } from "./evaluate.ts";
import { sweptArea } from "./measure.ts";
import { minimumBy } from "./numeric.ts";
import { reverseCurve, subCurve } from "./portion.ts";
import { besideEdge, cutAtCrossings, encloses, planOutlines } from "./region.ts";
import { polylineAlong, type Segment, segmentEnd, segmentLength, segmentStart, segmentsOf } from "./segments.ts";
import { angleOf, dot, isParallel, normalizeAngle, samePoint, type Vec3 } from "./vector.ts";

/** One side of an edge between two nodes. */
interface HalfEdge {
  segment: Segment;
  from: number;
  to: number;
  twin: HalfEdge;
}

/** Returns, for each point, the index of the first point that coincides with it. */
function mergePoints(points: readonly Vec3[], tolerance: number): number[] {
  const boxes = points.map((point) => boxOf([point]));
  const nodes = points.map((_, i) => i);
  for (const [i, j] of nearPairs(boxes, boxes, tolerance)) {
    if (j < i && nodes[i] === i && samePoint(itemAt(points, i), itemAt(points, j), tolerance))
      nodes[i] = itemAt(nodes, j);
  }
  return nodes;
}

function buildGraph(pieces: Segment[], tolerance: number): Map<number, HalfEdge[]> {
  const nodes = mergePoints(
    pieces.flatMap((piece) => [segmentStart(piece), segmentEnd(piece)]),
    2 * tolerance,
  );
  const leaving = new Map<number, HalfEdge[]>(nodes.map((node) => [node, []]));
  for (const [i, segment] of pieces.entries()) {
    const [from, to] = [itemAt(nodes, 2 * i), itemAt(nodes, 2 * i + 1)];
    const repeats = (edge: HalfEdge) =>
      edge.to === to && samePoint(pointAtShare(edge.segment, 0.5), pointAtShare(segment, 0.5), 4 * tolerance);
    if (from === to || leaving.get(from)!.some(repeats)) continue;
    const forward = { segment, from, to } as HalfEdge;
    forward.twin = { segment: reverseCurve(segment) as Segment, from: to, to: from, twin: forward };
    leaving.get(from)!.push(forward);
    leaving.get(to)!.push(forward.twin);
  }
  return leaving;
}

/** Returns the direction in which an edge leaves its node, nudged so that tangent edges sort by how they bend. */
function heading({ segment }: HalfEdge): number {
  const bend = segment.kind === "arc" ? (Math.sign(segment.normal[2]) * 1e-6) / (1 + Math.log1p(segment.radius)) : 0;
  return normalizeAngle(angleOf(tangentAt(segment, startParam(segment))) + bend);
}

function continues(a: Segment, b: Segment, tolerance: number): boolean {
  if (a.kind === "line" && b.kind === "line") return isParallel(tangentAt(a, 0), tangentAt(b, 0));
  if (a.kind === "line" || b.kind === "line") return false;
  return samePoint(a.center, b.center, tolerance) && dot(a.normal, b.normal) > 0 && paramSpan(a) + paramSpan(b) < 6;
}

/** Makes a closed polyline from segments, with no vertex where one merely continues another. */
function outline(segments: Segment[], tolerance: number): Polyline {
  const first = Math.max(
    0,
    segments.findIndex((segment, i) => !continues(segments.at(i - 1)!, segment, tolerance)),
  );
  const merged: Segment[] = [];
  for (const segment of [...segments.slice(first), ...segments.slice(0, first)]) {
    const last = merged.at(-1);
    if (!last || !continues(last, segment, tolerance)) merged.push(segment);
    else merged[merged.length - 1] = subCurve(last, startParam(last), endParam(last) + paramSpan(segment)) as Segment;
  }
  return polylineAlong(merged, true);
}

/** Splits a closed walk along edges into simple loops. An edge that is walked both ways, such as a loose end, is dropped. */
function simpleLoops(walk: HalfEdge[]): Segment[][] {
  const loops: Segment[][] = [];
  const path: HalfEdge[] = [];
  const positions = new Map<number, number>();
  for (const edge of walk) {
    positions.set(edge.from, path.length);
    path.push(edge);
    const start = positions.get(edge.to);
    if (start === undefined) continue;
    const loop = path.splice(start);
    for (const { from } of loop) positions.delete(from);
    if (firstOf(loop).twin !== edge) loops.push(loop.map(({ segment }) => segment));
  }
  return loops;
}

export interface Faces {
  /** The outlines of the smallest areas that the curves enclose, each running counter-clockwise. */
  cells: Polyline[];
  /** The outer outline of each connected group of cells, running clockwise. */
  hulls: Polyline[];
  tolerance: number;
}

const signedArea = (loop: Polyline): number => sweptArea(loop, firstOf(loop.vertices).point)[2];

/** Divides the XY plane by finite curves, seen from above. Ends within `gap` of each other count as meeting. */
export function findFaces(curves: readonly Curve[], gap = 0): Faces {
  const plan = planOutlines(curves);
  const tolerance = Math.max(plan.tolerance, gap);
  const segments = plan.outlines.flatMap(segmentsOf).filter((segment) => segmentLength(segment) > tolerance);
  const leaving = buildGraph(cutAtCrossings(segments, tolerance), tolerance);
  for (const edges of leaving.values()) edges.sort((a, b) => heading(a) - heading(b));
  const unwalked = new Set([...leaving.values()].flat());
  const loops: Polyline[] = [];
  for (const first of unwalked) {
    const walk: HalfEdge[] = [];
    for (let edge = first; unwalked.delete(edge); ) {
      walk.push(edge);
      const choices = leaving.get(edge.to)!;
      edge = choices.at(choices.indexOf(edge.twin) - 1)!;
    }
    loops.push(...simpleLoops(walk).map((loop) => outline(loop, tolerance)));
  }
  const [cells, hulls] = [loops.filter((loop) => signedArea(loop) > 0), loops.filter((loop) => signedArea(loop) < 0)];
  return { cells, hulls, tolerance };
}

/** Returns the outline of the area around a point, then those of its islands, or none if nothing encloses the point. */
export function boundaryAround({ cells, hulls, tolerance }: Faces, point: Vec3): Polyline[] {
  const cellAround = (inner: Vec3) => {
    const around = cells.filter((cell) => encloses(cell, inner));
    return minimumBy(around, signedArea);
  };
  const cell = cellAround(point);
  if (!cell) return [];
  const islands = hulls.filter((hull) => {
    const justOutside = besideEdge(firstOf(segmentsOf(hull)), 0.47, tolerance);
    return encloses(cell, justOutside) && cellAround(justOutside) === cell;
  });
  return [cell, ...islands];
}
