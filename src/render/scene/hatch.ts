import { firstOf, lastOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { type HatchLoop, hatchLoops } from "../../drawing/hatches/outlines.ts";
import { patternSegments } from "../../drawing/hatches/pattern-fill.ts";
import { readPatternLines } from "../../drawing/hatches/patterns.ts";
import { normalTag } from "../../drawing/shapes/curve.ts";
import type { Part } from "../../drawing/shapes/parts.ts";
import { numberTag, stringTag, subclassTags } from "../../formats/tags.ts";
import { flatten } from "../../geometry/flatten.ts";
import { multiply, ocs, worldToOcs } from "../../geometry/matrix.ts";
import { curveLength } from "../../geometry/measure.ts";
import { distance, type Vec3 } from "../../geometry/vector.ts";
import { drawGradient } from "./gradient.ts";
import { PathBuilder } from "./paths.ts";
import type { Place, Scene } from "./scene.ts";

/** A hatch pattern with more strokes than this is drawn as a flat tint. */
export const MAX_HATCH_STROKES = 30_000;
const LOOP = { external: 1, outermost: 16 };
/** The flags of the loops that count in each island style: normal, outer, ignore. */
const STYLE_LOOPS = [0, LOOP.external | LOOP.outermost, LOOP.external];

/** Converts a hatch loop to a ring of points. Its edges come in order, but each may run either way. */
function ringOf({ curves }: HatchLoop): Vec3[] {
  const edges = curves.map((curve) => flatten(curve, curveLength(curve) / 5000 || 1));
  const gap = (point: Vec3, edge: Vec3[]) => Math.min(distance(point, firstOf(edge)), distance(point, lastOf(edge)));
  edges.forEach((edge, index) => {
    const [start, end] = [firstOf(edge), lastOf(edge)];
    const previous = edges[index - 1]?.at(-1);
    const next = edges[1];
    if (previous ? distance(previous, end) < distance(previous, start) : next && gap(start, next) < gap(end, next)) {
      edge.reverse();
    }
  });
  return edges.flat();
}

export function drawHatch(scene: Scene, { tags }: Part, outer: Place): void {
  if (!scene.variables.number("FILLMODE", 1)) return;
  const own = subclassTags(tags, "AcDbHatch");
  const normal = normalTag(tags);
  const loops = hatchLoops(tags);
  const counted = loops.filter(({ flags }) => flags & (STYLE_LOOPS[numberTag(own, 75)] ?? 0));
  const rings = (counted.length ? counted : loops).map((loop) =>
    ringOf(loop).map((point) => worldToOcs(point, normal)),
  );
  const place = { ...outer, matrix: multiply(outer.matrix, ocs(normal)) };

  if (numberTag(own, 450)) {
    drawGradient(scene, place, rings, own);
    return;
  }
  if (numberTag(own, 70)) {
    scene.fill(place, rings);
    return;
  }
  const segments = patternSegments(rings, readPatternLines(own), MAX_HATCH_STROKES);
  if (!segments) {
    scene.spend(MAX_HATCH_STROKES / 10);
    scene.skip(messages().render.densePattern);
    scene.fill(place, rings, { opacity: 0.35 });
    return;
  }
  if (readPatternLines(own).length === 0) scene.skip(messages().render.emptyPattern(stringTag(own, 2)));
  const elevation = rings[0]?.[0]?.[2] ?? 0;
  const builder = new PathBuilder(place.matrix);
  for (const segment of segments) builder.points(segment.map(([x, y]) => [x, y, elevation]));
  scene.stroke(place, builder.path);
}
