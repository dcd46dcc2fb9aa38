import { itemAt } from "../../base/lists.ts";
import { type Tag, type Tags, tagIndex, tagList, withTag } from "../../formats/tags.ts";
import { curveBounds } from "../../geometry/bounds.ts";
import { unionOfBoxes } from "../../geometry/box.ts";
import { chainCurves } from "../../geometry/chain.ts";
import type { Curve } from "../../geometry/curve.ts";
import { isClosed, paramSpan, startParam } from "../../geometry/evaluate.ts";
import { invert, ocs } from "../../geometry/matrix.ts";
import { segmentsOf } from "../../geometry/segments.ts";
import { transformCurve, turnedOver } from "../../geometry/transform.ts";
import { distance, normalizeAngle, TAU, toDegrees, type Vec2, type Vec3 } from "../../geometry/vector.ts";
import type { HatchLoop } from "./outlines.ts";

export const LOOP_FLAGS = { external: 1, polyline: 2, derived: 4, outermost: 16 } as const;

export interface SourcedLoop extends HatchLoop {
  /** The handles of the boundary entities of an associative hatch. */
  sources?: readonly string[] | undefined;
}

const flat = ([x, y]: Vec3): Vec2 => [x, y];

/** Returns the largest gap at which two edges of a loop still count as joined. It is in proportion to the loop's size. */
export function loopTolerance(curves: readonly Curve[]): number {
  const { min, max } = unionOfBoxes(curves.map(curveBounds));
  return 1e-6 * distance(min, max);
}

function edgeTags(curve: Curve): Tags {
  switch (curve.kind) {
    case "line":
      return tagList([72, 1], [10, flat(curve.start)], [11, flat(curve.end)]);
    case "arc":
    case "ellipse": {
      // A clockwise edge stores its angles mirrored.
      const clockwise = curve.normal[2] < 0;
      const trueAngle = (t: number) =>
        curve.kind === "arc" ? t + (clockwise ? Math.PI : 0) : Math.atan2(curve.ratio * Math.sin(t), Math.cos(t));
      const start = normalizeAngle(trueAngle(startParam(curve)));
      const sweep = isClosed(curve) ? TAU : normalizeAngle(trueAngle(startParam(curve) + paramSpan(curve)) - start);
      const shape: Tags =
        curve.kind === "arc"
          ? tagList([72, 2], [10, flat(curve.center)], [40, curve.radius])
          : tagList([72, 3], [10, flat(curve.center)], [11, flat(curve.majorAxis)], [40, curve.ratio]);
      return [...shape, [50, toDegrees(start)], [51, toDegrees(start + sweep)], [73, clockwise ? 0 : 1]];
    }
    case "spline": {
      const { degree, knots, controlPoints, weights } = curve;
      return [
        [72, 4],
        [94, degree],
        [73, weights ? 1 : 0],
        [74, 0],
        [95, knots.length],
        [96, controlPoints.length],
        ...knots.map((knot): Tag => [40, knot]),
        ...controlPoints.flatMap(
          (point, i): Tags => (weights ? tagList([10, flat(point)], [42, itemAt(weights, i)]) : [[10, flat(point)]]),
        ),
      ];
    }
    default:
      throw new Error(`A ${curve.kind} is no hatch edge.`);
  }
}

function loopTags({ flags, curves, sources = [] }: SourcedLoop, normal: Vec3, hasFitData: boolean): Tags {
  const local = curves.map((curve) => transformCurve(curve, invert(ocs(normal))));
  const sourceTags: Tags = [[97, sources.length], ...sources.map((handle): Tag => [330, handle])];
  const [first] = local;
  if (local.length === 1 && first?.kind === "polyline") {
    const { vertices } = first.normal[2] < 0 ? (turnedOver(first) as typeof first) : first;
    const bulged = vertices.some(({ bulge }) => bulge !== 0);
    const run = vertices.flatMap(
      ({ point, bulge }): Tags => (bulged ? tagList([10, flat(point)], [42, bulge]) : [[10, flat(point)]]),
    );
    return [
      [92, flags | LOOP_FLAGS.polyline],
      [72, bulged ? 1 : 0],
      [73, 1],
      [93, vertices.length],
      ...run,
      ...sourceTags,
    ];
  }
  const edges = chainCurves(local, loopTolerance(local))
    .flatMap((chain) => chain.curves)
    .flatMap((curve): readonly Curve[] => (curve.kind === "polyline" ? segmentsOf(curve) : [curve]));
  const run = edges.flatMap(
    (edge): Tags => (edge.kind === "spline" && hasFitData ? [...edgeTags(edge), [97, 0]] : edgeTags(edge)),
  );
  return [[92, flags & ~LOOP_FLAGS.polyline], [93, edges.length], ...run, ...sourceTags];
}

/** Returns the range of a hatch's tags that holds its loops: from their count (group 91) to the style (group 75). */
function loopRange(tags: Tags): [start: number, end: number] {
  const start = tagIndex(tags, 91);
  return [start, tags.findIndex(([code], i) => i > start && code === 75)];
}

/** Lists the handles of the boundary entities of each of a hatch's loops. */
export function loopSources(tags: Tags): string[][] {
  const loops: string[][] = [];
  for (const [code, value] of tags.slice(...loopRange(tags))) {
    if (code === 92) loops.push([]);
    else if (code === 330) loops.at(-1)?.push(String(value));
  }
  return loops;
}

/** Returns a hatch's tags with new loops, given in WCS. The drawing's `version` decides how splines are stored. */
export function withLoops(tags: Tags, loops: readonly SourcedLoop[], normal: Vec3, version: string): Tags {
  const [start, end] = loopRange(tags);
  const run = loops.flatMap((loop) => loopTags(loop, normal, version >= "AC1024"));
  return [...tags.slice(0, start), [91, loops.length], ...run, ...tags.slice(end)];
}

export function withoutAssociation(tags: Tags): Tags {
  const [start, end] = loopRange(tags);
  const loose = tags.flatMap((tag, i): Tag[] => {
    if (i < start || i >= end) return [tag];
    if (tag[0] === 97 && tags[i + 1]?.[0] === 330) return [[97, 0]];
    return tag[0] === 330 ? [] : [tag];
  });
  return withTag(loose, 71, 0, "AcDbHatch");
}
