import { firstOf, itemAt } from "../../base/lists.ts";
import type { Curve, Polyline } from "../../geometry/curve.ts";
import { pointAtShare } from "../../geometry/evaluate.ts";
import { flatten } from "../../geometry/flatten.ts";
import { evenSteps, sum } from "../../geometry/numeric.ts";
import { segmentLength, segmentsOf } from "../../geometry/segments.ts";
import { add, addScaled, cross, dot, normalize, scale, subtract, type Vec3 } from "../../geometry/vector.ts";
import { drawCurve, linetypeScale, MAX_REPEATS } from "./curves.ts";
import { fitPattern, wholeDashes } from "./linetype.ts";
import type { Place, Scene } from "./scene.ts";

/** The mitre limit of a wide polyline. Sharper corners are cut square. */
const MITRE_LIMIT = 4;

type Span = readonly [from: number, to: number];

/** Lists the parts of a line that its linetype's dashes cover. */
function inkedSpans(scene: Scene, place: Place, length: number, closed: boolean): Span[] {
  const linetype = scene.linetype(place.pen.linetype);
  const fit = linetype && fitPattern(linetype, linetypeScale(scene, place), length, closed);
  if (!fit || fit.repeats > MAX_REPEATS || scene.isExhausted) return [[0, length]];
  let at = 0;
  return wholeDashes(linetype, fit).flatMap((step, index): Span[] => {
    at += step;
    return index % 2 ? [] : [[at - step, at]];
  });
}

export function drawWidePolyline(scene: Scene, curve: Polyline, place: Place, runsThrough: boolean): void {
  const runs = segmentsOf(curve).flatMap((segment, i) => {
    const length = segmentLength(segment);
    return length > 0
      ? [{ segment, length, points: flatten(segment, length / 2000), ...itemAt(curve.vertices, i) }]
      : [];
  });
  const throughout = runsThrough && inkedSpans(scene, place, sum(runs.map(({ length }) => length)), curve.closed);
  const sideways = (from: Vec3, to: Vec3) => normalize(cross(curve.normal, subtract(to, from)));
  const wraps = (at: number) => runs[curve.closed ? (at + runs.length) % runs.length : at];
  let passed = 0;
  runs.forEach(({ segment, length, points: whole, startWidth = 0, endWidth = 0 }, index) => {
    const spans = throughout
      ? throughout.map(([from, to]) => [from - passed, to - passed])
      : inkedSpans(scene, place, length, false);
    passed += length;
    for (const span of spans) {
      const [from, to] = [Math.max(0, firstOf(span) / length), Math.min(1, itemAt(span, 1) / length)];
      if (to - from < 1e-9) continue;
      const shares = evenSteps(from, to, Math.ceil((whole.length - 1) * (to - from)));
      const points = shares.map((share) => pointAtShare(segment, share));
      const offsets = points.map((point, i) => {
        const before = points[i - 1] ?? (from < 1e-9 ? wraps(index - 1)?.points.at(-2) : undefined);
        const after = points[i + 1] ?? (to > 1 - 1e-9 ? wraps(index + 1)?.points[1] : undefined);
        const own = i ? sideways(before!, point) : sideways(point, after!);
        const other = i ? after && sideways(point, after) : before && sideways(before, point);
        const bisector = normalize(add(own, other ?? own));
        const half = (startWidth + (endWidth - startWidth) * itemAt(shares, i)) / 2;
        return dot(bisector, own) > 1 / MITRE_LIMIT ? scale(bisector, half / dot(bisector, own)) : scale(own, half);
      });
      const side = (sign: number) => points.map((point, i) => addScaled(point, itemAt(offsets, i), sign));
      if (startWidth || endWidth) scene.solid(place, [...side(1), ...side(-1).reverse()]);
    }
  });
  // The centre line is drawn too, so that the polyline shows when zoomed out. It is thin unless a part has no width.
  const hasThinPart = runs.some(({ startWidth, endWidth }) => !startWidth && !endWidth);
  if (hasThinPart || scene.variables.number("FILLMODE", 1)) {
    drawCurve(scene, hasThinPart ? place : { ...place, pen: { ...place.pen, weight: 0 } }, curve, runsThrough);
  }
}

export function isWide(curve: Curve): curve is Polyline {
  return curve.kind === "polyline" && curve.vertices.some((vertex) => vertex.startWidth || vertex.endWidth);
}
