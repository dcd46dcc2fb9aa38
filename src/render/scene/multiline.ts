import type { Drawing } from "../../drawing/drawing.ts";
import { normalTag } from "../../drawing/shapes/curve.ts";
import { linePart, type Part, part } from "../../drawing/shapes/parts.ts";
import { numberTag, pointTag, splitAt, stringTag, type Tag, type Tags, tagValues } from "../../formats/tags.ts";
import { addScaled, cross, dot, midpoint, subtract, type Vec3 } from "../../geometry/vector.ts";

const STYLE = { fill: 1, joints: 2 };
/** At the start; those of the end are sixteen times these. */
const CAP = { line: 16, innerArcs: 32, outerArc: 64 };
const FLAGS = { closed: 2, noStartCap: 4, noEndCap: 8 };

/** A half circle from `a` to `b` that bulges towards `outward`. */
function roundCap(a: Vec3, b: Vec3, outward: Vec3, normal: Vec3): Part {
  const bulge = dot(cross(subtract(b, a), outward), normal) < 0 ? 1 : -1;
  return part("LWPOLYLINE", "AcDbPolyline", {}, [90, 2], [10, a], [42, bulge], [10, b]);
}

/** An MLINE as lines, caps and fills. For each element a vertex gives its offset along the mitre, then where it starts and stops. */
export function multilineParts(drawing: Drawing, tags: Tags): Part[] {
  const style = drawing.record(stringTag(tags, 340, "0"))?.tags ?? [];
  const [look, flags] = [numberTag(style, 70), numberTag(tags, 71)];
  const pens = splitAt(style, 49).map((element) => {
    const [color, linetype] = [numberTag(element, 62), stringTag(element, 6)];
    return { color: color % 256, linetype: /^bylayer$/i.test(linetype) ? "" : linetype };
  });
  const vertices = splitAt(tags, 11)
    .map((vertex) => {
      const elements = splitAt(vertex, 74).map((element) => tagValues(element, 41) as number[]);
      const points = elements.map(([offset = 0]) => addScaled(pointTag(vertex, 11), pointTag(vertex, 13), offset));
      return { points, cuts: elements.map((numbers) => numbers.slice(1)), direction: pointTag(vertex, 12) };
    })
    .filter(({ points }) => points.length > 0);
  const closed = (flags & FLAGS.closed) > 0;
  const [fills, lines]: [Part[], Part[]] = [[], []];

  (closed ? vertices : vertices.slice(0, -1)).forEach(({ points, cuts, direction }, index) => {
    const next = vertices[(index + 1) % vertices.length]!.points;
    const corners = [points[0]!, points.at(-1)!, next[0]!, next.at(-1)!].map((corner, i): Tag => [10 + i, corner]);
    if (look & STYLE.fill) fills.push(part("SOLID", "AcDbTrace", { color: numberTag(style, 62) % 256 }, ...corners));
    if (look & STYLE.joints && (closed || index)) lines.push(linePart({}, points[0]!, points.at(-1)!));
    points.forEach((start, element) => {
      const stops = cuts[element]!.map((along) => addScaled(start, direction, along));
      for (let i = 0; i < stops.length; i += 2)
        lines.push(linePart(pens[element] ?? {}, stops[i]!, stops[i + 1] ?? next[element] ?? start));
    });
  });

  const cap = (end: Vec3[], neighbour: Vec3[], kinds: number) => {
    const outward = subtract(midpoint(end[0]!, end.at(-1)!), midpoint(neighbour[0]!, neighbour.at(-1)!));
    if (kinds & CAP.line) lines.push(linePart({}, end[0]!, end.at(-1)!));
    for (let i = 0; i < end.length - 1 - i; i++) {
      if (kinds & (i ? CAP.innerArcs : CAP.outerArc))
        lines.push(roundCap(end[i]!, end.at(-1 - i)!, outward, normalTag(tags)));
    }
  };
  if (!closed && vertices.length > 1) {
    if (!(flags & FLAGS.noStartCap)) cap(vertices[0]!.points, vertices[1]!.points, look);
    if (!(flags & FLAGS.noEndCap)) cap(vertices.at(-1)!.points, vertices.at(-2)!.points, look >> 4);
  }
  return [...fills, ...lines];
}
