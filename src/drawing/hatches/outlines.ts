import { numberTag, pointTag, splitAt, subclassTags, type Tags } from "../../formats/tags.ts";
import { arc, type Curve, ellipse, line, type Vertex } from "../../geometry/curve.ts";
import { IDENTITY, type Matrix, multiply, ocs, translation } from "../../geometry/matrix.ts";
import { planOutlines, regionArea, regionOf } from "../../geometry/region.ts";
import { transformCurve } from "../../geometry/transform.ts";
import { distance, toRadians, type Vec3, Z_AXIS } from "../../geometry/vector.ts";
import { normalTag, splineOf, storedVertices } from "../shapes/curve.ts";

export interface HatchLoop {
  /** The loop's flags (group 92): 1 external, 2 polyline, 8 text box, 16 outermost. */
  flags: number;
  /** The loop's edges in order, in WCS. Arcs run counter-clockwise, whichever way the loop goes round. */
  curves: Curve[];
}

const POLYLINE_LOOP = 2;

/** Returns the start and end angles of an arc edge. A clockwise edge stores them mirrored. */
function sweepOf(edge: Tags): [start: number, end: number] {
  const [start, end] = [toRadians(numberTag(edge, 50)), toRadians(numberTag(edge, 51, 360))];
  return numberTag(edge, 73, 1) ? [start, end] : [-end, -start];
}

function edgeCurve(edge: Tags): Curve | undefined {
  const [first, size] = [pointTag(edge, 10), numberTag(edge, 40)];
  switch (numberTag(edge, 72)) {
    case 1:
      return line(first, pointTag(edge, 11));
    case 2:
      return arc(first, size, ...sweepOf(edge));
    case 3: {
      const [start, end] = sweepOf(edge).map((angle) => Math.atan2(Math.sin(angle), size * Math.cos(angle)));
      return ellipse(first, pointTag(edge, 11), size, start, end);
    }
    default:
      return splineOf(edge, numberTag(edge, 94, 3), false, 42);
  }
}

function loopCurves(loop: Tags): Curve[] {
  if (!(numberTag(loop, 92) & POLYLINE_LOOP)) return splitAt(loop, 72).flatMap((edge) => edgeCurve(edge) ?? []);
  const vertices = storedVertices(loop);
  return vertices.length ? [{ kind: "polyline", vertices, closed: true, normal: Z_AXIS }] : [];
}

const planeOf = (tags: Tags): Matrix => multiply(ocs(normalTag(tags)), translation([0, 0, pointTag(tags, 10)[2]]));

const placed = (curves: Curve[], matrix: Matrix): Curve[] => curves.map((curve) => transformCurve(curve, matrix));

/** Reads the boundary loops of a HATCH. */
export function hatchLoops(hatchTags: Tags, toWorld = planeOf(hatchTags)): HatchLoop[] {
  const tags = subclassTags(hatchTags, "AcDbHatch");
  const end = tags.findIndex(([code]) => code === 75 || code === 76 || code === 98);
  return splitAt(end < 0 ? tags : tags.slice(0, end), 92).map((loop) => ({
    flags: numberTag(loop, 92),
    curves: placed(loopCurves(loop), toWorld),
  }));
}

function edgeVertices(edges: Curve[]): (readonly Vertex[])[] {
  if (!edges.every((edge) => edge.kind === "line")) return planOutlines(edges).outlines.map(({ vertices }) => vertices);
  return edges.map(({ start, end }) => [
    { point: [start[0], start[1], 0], bulge: 0 },
    { point: [end[0], end[1], 0], bulge: 0 },
  ]);
}

/** Returns each loop of a hatch as one closed curve, in the hatch's own plane. */
function flatOutlines(tags: Tags): Curve[] {
  return hatchLoops(tags, IDENTITY).flatMap(({ curves }) => {
    if (curves.length < 2) return curves;
    const pieces = edgeVertices(curves);
    const gap = (point: Vec3, piece: readonly Vertex[]): number =>
      Math.min(distance(point, piece[0]!.point), distance(point, piece.at(-1)!.point));
    const vertices: Vertex[] = [];
    for (const [i, piece] of pieces.entries()) {
      // An edge may run either way, so it is turned to start where the last one ended.
      const [start, end] = [piece[0]!.point, piece.at(-1)!.point];
      const last = vertices.at(-1)?.point;
      const isBackwards = last
        ? distance(last, end) < distance(last, start)
        : gap(start, pieces[i + 1]!) < gap(end, pieces[i + 1]!) - 1e-9;
      const run = isBackwards
        ? piece.map(({ point }, j) => ({ point, bulge: -(piece[j - 1]?.bulge ?? 0) })).reverse()
        : piece;
      vertices.splice(-1, 1, ...run);
    }
    return [{ kind: "polyline", vertices, closed: true, normal: Z_AXIS }];
  });
}

/** Returns each loop of a hatch as one closed curve, in WCS. */
export const hatchOutlines = (tags: Tags): Curve[] => placed(flatOutlines(tags), planeOf(tags));

/** Returns a hatch's area. Islands are left out, by the even-odd rule. */
export const hatchArea = (tags: Tags): number => regionArea(regionOf(flatOutlines(tags)));
