// The loops of a hatch, and the entities that they come from.

import { firstOf, itemAt } from "../../base/lists.ts";
import { numberTag, pointTag, type Tag, type Tags, withTag } from "../../formats/tags.ts";
import { chainCurves } from "../../geometry/chain.ts";
import { type Curve, polyline } from "../../geometry/curve.ts";
import { type Matrix, ocsToWorld, transformPoint, transformVector, worldToOcs } from "../../geometry/matrix.ts";
import { isLoop } from "../../geometry/region.ts";
import { transformExactly, transformPlane } from "../../geometry/transform.ts";
import {
  addScaled,
  angleOf,
  magnitude,
  normalize,
  ORIGIN,
  polar,
  subtract,
  toRadians,
  type Vec2,
  type Vec3,
  vec3,
} from "../../geometry/vector.ts";
import type { Drawing } from "../drawing.ts";
import { isText, textCorners } from "../objects/capabilities.ts";
import { editableCurve } from "../objects/curve-records.ts";
import { setReactor } from "../objects/pointers.ts";
import type { DrawingRecord } from "../records/record.ts";
import { normalTag, storedAngle } from "../shapes/curve.ts";
import { loopSources, loopTolerance, type SourcedLoop, withLoops, withoutAssociation } from "./loops.ts";
import { hatchLoops } from "./outlines.ts";
import { patternLineTags, readPatternLines } from "./patterns.ts";

export function closedChains(curves: readonly Curve[]): { curves: Curve[]; indices: number[] }[] | undefined {
  if (curves.length === 0 || curves.some(({ kind }) => kind === "ray")) return undefined;
  const chains = chainCurves(curves, loopTolerance(curves));
  return chains.every((chain) => chain.closed || isLoop(firstOf(chain.curves))) ? chains : undefined;
}

/** The room that a hatch leaves around text, as a share of its height. */
const TEXT_MARGIN = 1 / 3;

/** Text bounds a hatch by a box around it. */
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

/** Gives a hatch other curves for its loops. */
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
      return {
        angle: angleOf(along),
        base: flat(point(base)),
        offset: flat(vector(offset)),
        dashes: dashes.map((dash) => dash * magnitude(along)),
      };
    });
    result = result.toSpliced(
      result.findIndex(([code]) => code === 78),
      patternLineTags(lines).length,
      ...patternLineTags(moved),
    );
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

/** Ends a hatch's tie to its boundary entities. */
export function releaseBoundaries(drawing: Drawing, hatch: DrawingRecord): void {
  const sources = loopSources(hatch.tags).flatMap((handles) =>
    handles.flatMap((handle) => drawing.record(handle) ?? []),
  );
  drawing.update(hatch, withoutAssociation(hatch.tags));
  for (const source of sources) setReactor(drawing, source, hatch, false);
}

/** Redraws an associative hatch's loops from its boundary entities. If they no longer close, it lets go of them. */
export function followBoundaries(drawing: Drawing, hatch: DrawingRecord): void {
  if (numberTag(hatch.tags, 71) !== 1) return;
  const loops = currentLoops(hatch.tags).map((loop) => {
    const curves = (loop.sources ?? []).map((handle) => {
      const source = drawing.record(handle);
      return source && (isText(source) ? boxAround(drawing, source) : editableCurve(drawing, source));
    });
    const chains = curves.every((curve) => curve !== undefined) ? closedChains(curves) : undefined;
    return chains?.length === 1 ? { ...loop, curves: firstOf(chains).curves } : undefined;
  });
  const closed = loops.every((loop) => loop !== undefined);
  if (closed) drawing.update(hatch, withLoops(hatch.tags, loops, normalTag(hatch.tags), drawing.version));
  else releaseBoundaries(drawing, hatch);
}
