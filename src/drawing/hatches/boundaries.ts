// Keeps a hatch's loops in step with the boundary entities that they come from.

import { entryOf, firstOf, itemAt } from "../../base/lists.ts";
import { numberTag, pointTag, type Tag, type Tags, tagIndex, withTag } from "../../formats/tags.ts";
import { curveBounds } from "../../geometry/bounds.ts";
import { unionOfBoxes } from "../../geometry/box.ts";
import { chainCurves } from "../../geometry/chain.ts";
import { type Curve, polyline } from "../../geometry/curve.ts";
import { paramAtShare, pointAt, tangentAt } from "../../geometry/evaluate.ts";
import { boundaryAround, findFaces } from "../../geometry/faces.ts";
import {
  isWorldNormal,
  type Matrix,
  ocsToWorld,
  transformPoint,
  transformVector,
  translation,
  worldToOcs,
} from "../../geometry/matrix.ts";
import { curveLength } from "../../geometry/measure.ts";
import { minimumBy, sum } from "../../geometry/numeric.ts";
import { isLoop, regionOf } from "../../geometry/region.ts";
import { segmentsOf } from "../../geometry/segments.ts";
import { transformCurve, transformExactly, transformPlane } from "../../geometry/transform.ts";
import {
  addScaled,
  angleOf,
  cross,
  magnitude,
  midpoint,
  normalize,
  ORIGIN,
  polar,
  subtract,
  toRadians,
  type Vec2,
  type Vec3,
  vec3,
  Z_AXIS,
} from "../../geometry/vector.ts";
import type { Drawing } from "../drawing.ts";
import { isText, textCorners } from "../objects/capabilities.ts";
import { editableCurve } from "../objects/curve-records.ts";
import { setReactor } from "../objects/pointers.ts";
import type { DrawingRecord } from "../records/record.ts";
import { normalTag, storedAngle } from "../shapes/curve.ts";
import { loopSources, loopTolerance, type SourcedLoop, withLoops, withoutAssociation } from "./loops.ts";
import { type HatchLoop, hatchLoops } from "./outlines.ts";
import { patternLineTags, readPatternLines } from "./patterns.ts";

export function closedChains(curves: readonly Curve[]): { curves: Curve[]; indices: number[] }[] | undefined {
  if (curves.length === 0 || curves.some(({ kind }) => kind === "ray")) return undefined;
  const chains = chainCurves(curves, loopTolerance(curves));
  return chains.every((chain) => chain.closed || isLoop(firstOf(chain.curves))) ? chains : undefined;
}

/** The margin that a hatch leaves around text, as a fraction of the text's height. */
const TEXT_MARGIN = 1 / 3;

/** Returns the box around a text, which is what bounds a hatch when the text is an island. */
export function boxAround(drawing: Drawing, text: DrawingRecord): Curve {
  const corners = textCorners(drawing, text);
  const margin = TEXT_MARGIN * numberTag(text.tags, 40);
  const grown = corners.map((corner, i) =>
    [corners.at(i - 1)!, itemAt(corners, (i + 1) % 4)].reduce(
      (point, neighbour) => addScaled(point, normalize(subtract(corner, neighbour)), margin),
      corner,
    ),
  );
  return polyline(grown, true, [], normalTag(text.tags));
}

export function currentLoops(tags: Tags): SourcedLoop[] {
  const sources = loopSources(tags);
  return hatchLoops(tags).map((loop, i) => ({ ...loop, sources: sources[i] }));
}

/** Returns a hatch's tags with each boundary curve replaced by what `reshape` returns. */
export function reshapedHatch(
  drawing: Drawing,
  tags: Tags,
  reshape: (curve: Curve) => Curve[],
  normal = normalTag(tags),
): Tags {
  const loops = currentLoops(tags).map((loop) => ({ ...loop, curves: loop.curves.flatMap(reshape) }));
  return withLoops(tags, loops, normal, drawing.version);
}

export function transformedHatch(drawing: Drawing, tags: Tags, matrix: Matrix): Tags {
  const before = normalTag(tags);
  const { normal, factor } = transformPlane(matrix, before);
  const elevation = pointTag(tags, 10)[2];
  const point = ([x, y]: Vec2 | Vec3) =>
    worldToOcs(transformPoint(matrix, ocsToWorld([x, y, elevation], before)), normal);
  const vector = (v: Vec2 | Vec3) => worldToOcs(transformVector(matrix, ocsToWorld(vec3(v), before)), normal);
  const flat = ([x, y]: Vec3): Vec2 => [x, y];

  let result = reshapedHatch(drawing, tags, (curve) => transformExactly(curve, matrix), normal);
  const lines = readPatternLines(result);
  if (lines.length > 0) {
    const moved = lines.map(({ angle, base, offset, dashes }) => {
      const along = vector(polar(ORIGIN, angle, 1));
      const scaled = dashes.map((dash) => dash * magnitude(along));
      return {
        angle: angleOf(along),
        base: flat(point(base)),
        offset: flat(vector(offset)),
        dashes: scaled,
      };
    });
    result = result.toSpliced(tagIndex(result, 78), patternLineTags(lines).length, ...patternLineTags(moved));
  }
  const [style, seeds] = [75, 98].map((wanted) => result.findIndex(([code]) => code === wanted)) as [number, number];
  result = result.map(([code, value], i): Tag => {
    if (code === 10 && seeds >= 0 && i > seeds) return [code, flat(point(value as Vec2))];
    if (code === 41 && i > style) return [code, (value as number) * factor];
    if (code === 52 && i > style)
      return [code, storedAngle(angleOf(vector(polar(ORIGIN, toRadians(value as number), 1))))];
    return [code, value];
  });
  return withTag(withTag(result, 10, [0, 0, point(ORIGIN)[2]]), 210, normal);
}

/** Makes a hatch non-associative, so that it no longer follows its boundary entities. */
export function releaseBoundaries(drawing: Drawing, hatch: DrawingRecord): void {
  const sources = loopSources(hatch.tags).flatMap((handles) =>
    handles.flatMap((handle) => drawing.record(handle) ?? []),
  );
  drawing.update(hatch, withoutAssociation(hatch.tags));
  for (const source of sources) setReactor(drawing, source, hatch, false);
}

/** Returns test points just to each side of the middle of every edge of a loop. */
function pointsBeside(curves: readonly Curve[]): Vec3[] {
  const step = 1000 * loopTolerance(curves);
  return curves
    .flatMap((curve): readonly Curve[] => (curve.kind === "polyline" ? segmentsOf(curve) : [curve]))
    .flatMap((edge) => {
      const at = paramAtShare(edge, 0.5);
      return [step, -step].map((side) => addScaled(pointAt(edge, at), cross(Z_AXIS, tangentAt(edge, at)), side));
    });
}

/** Finds the area, among those that crossing `boundaries` enclose, that best covers the hatch's `old` loop. */
function faceLike(old: readonly Curve[], boundaries: readonly Curve[]): Curve[] | undefined {
  if (!old.length || boundaries.some(({ kind }) => kind === "ray")) return undefined;
  const [region, faces] = [regionOf(old), findFaces(boundaries)];
  const votes = new Map<string, { outline: Curve; count: number }>();
  const { min, max } = unionOfBoxes(old.map(curveBounds));
  for (const point of [midpoint(min, max), ...pointsBeside(old)].filter((each) => region.contains(each))) {
    const [outline] = boundaryAround(faces, point);
    if (outline) entryOf(votes, JSON.stringify(outline), () => ({ outline, count: 0 })).count++;
  }
  const best = minimumBy(votes.values(), ({ count }) => -count);
  return best && [transformCurve(best.outline, translation([0, 0, min[2]]))];
}

/** Recomputes a hatch's loops from its boundary entities. Returns undefined if one is gone or they no longer close. */
export function tracedLoops(drawing: Drawing, tags: Tags): SourcedLoop[] | undefined {
  const loops = currentLoops(tags).map((loop) => {
    const curves = (loop.sources ?? []).map((handle) => {
      const source = drawing.record(handle);
      return source && (isText(source) ? boxAround(drawing, source) : editableCurve(drawing, source));
    });
    if (!curves.length) return loop;
    if (!curves.every((curve) => curve !== undefined)) return undefined;
    const chains = closedChains(curves);
    const traced =
      chains?.length === 1 ? firstOf(chains).curves : isWorldNormal(normalTag(tags)) && faceLike(loop.curves, curves);
    return traced ? { ...loop, curves: traced } : undefined;
  });
  return loops.every((loop) => loop !== undefined) ? loops : undefined;
}

/** Whether two lists of loops have the same lengths and bounds, whichever way their edges are stored. */
export function sameLoops(a: readonly HatchLoop[], b: readonly HatchLoop[]): boolean {
  const measures = (loops: readonly HatchLoop[]): number[] =>
    loops.flatMap(({ curves }) => {
      const { min, max } = unionOfBoxes(curves.map(curveBounds));
      return [sum(curves.map(curveLength)), ...min, ...max];
    });
  const [own, other] = [measures(a), measures(b)];
  return (
    own.length === other.length &&
    own.every((value, i) => Math.abs(value - (other[i] ?? 0)) <= 1e-9 * (1 + Math.abs(value)))
  );
}

/** Redraws an associative hatch from its boundary entities. If they no longer close, it stops being associative. */
export function followBoundaries(drawing: Drawing, hatch: DrawingRecord): void {
  if (numberTag(hatch.tags, 71) !== 1) return;
  const loops = tracedLoops(drawing, hatch.tags);
  if (!loops) releaseBoundaries(drawing, hatch);
  else if (!sameLoops(loops, currentLoops(hatch.tags))) {
    drawing.update(hatch, withLoops(hatch.tags, loops, normalTag(hatch.tags), drawing.version));
  }
}
