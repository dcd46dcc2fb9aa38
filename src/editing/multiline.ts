import { Unsupported } from "../base/errors.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { addCurve, CannotEdit, currentAppearance } from "../drawing/objects/curve-records.ts";
import { setProps } from "../drawing/objects/index.ts";
import { multilineElements } from "../drawing/shapes/shape.ts";
import { addToDictionary, dictionaryEntry, ensureDictionary } from "../drawing/structure/dictionaries.ts";
import { parseTags } from "../formats/tag-text.ts";
import { numberTag, pointTag, splitAt, stringTag, type Tags, tagValues } from "../formats/tags.ts";
import { line } from "../geometry/curve.ts";
import { add, addScaled, cross, dot, normalize, samePoint, subtract, type Vec3 } from "../geometry/vector.ts";

const STANDARD_STYLE = parseTags(
  "100=AcDbMlineStyle|2=Standard|70=0|3=|62=256|51=90|52=90|71=2|49=0.5|62=256|6=BYLAYER|49=-0.5|62=256|6=BYLAYER",
);

export function multilineStyle(drawing: Drawing, name: string): DrawingRecord | undefined {
  const styles = ensureDictionary(drawing, "ACAD_MLINESTYLE");
  const style = dictionaryEntry(drawing, styles, name);
  return (
    style ??
    (/^standard$/i.test(name) ? addToDictionary(drawing, styles, "Standard", "MLINESTYLE", STANDARD_STYLE) : undefined)
  );
}

export interface Multiline {
  /** In WCS. */
  points: readonly Vec3[];
  normal: Vec3;
  closed: boolean;
  style: DrawingRecord;
  scale: number;
  /** Which line runs through the points: 0 the top one, 1 the style's zero, 2 the bottom one. */
  justification: number;
}

export function addMultiline(
  drawing: Drawing,
  { points, normal, closed, style, scale, justification }: Multiline,
  space?: DrawingRecord,
): DrawingRecord {
  const offsets = tagValues(style.tags, 49) as number[];
  const origin = [Math.max(...offsets), 0, Math.min(...offsets)][justification]!;
  const directions = points.map((point, index) => {
    const next = points[index + 1] ?? (closed ? points[0] : undefined);
    return normalize(next ? subtract(next, point) : subtract(point, points[index - 1]!));
  });
  const vertices = points.flatMap((point, index): Tags => {
    const direction = directions[index]!;
    const arriving = index > 0 || closed ? directions.at(index - 1)! : direction;
    const left = cross(normal, direction);
    const mitre = normalize(add(left, cross(normal, arriving)));
    if (samePoint(left, [0, 0, 0]) || dot(mitre, left) < 1e-9)
      throw new CannotEdit("A multiline cannot stand still or turn straight back.");
    const elements = offsets.flatMap(
      (offset): Tags => [
        [74, 2],
        [41, ((offset - origin) * scale) / dot(mitre, left)],
        [41, 0],
        [75, 0],
      ],
    );
    return [[11, point], [12, direction], [13, mitre], ...elements];
  });
  return drawing.add(
    "MLINE",
    [
      ...currentAppearance(drawing),
      [100, "AcDbMline"],
      [2, style.name],
      [340, style.handle],
      [40, scale],
      [70, justification],
      [71, closed ? 3 : 1],
      [72, points.length],
      [73, offsets.length],
      [10, points[0]!],
      [210, normal],
      ...vertices,
    ],
    space,
  );
}

const FLAGS = { closed: 2, noStartCap: 4, noEndCap: 8 } as const;
const STYLE_FLAGS = { startLine: 16, endLine: 256 } as const;

/** `cuts` are distances from `from`, at which the line starts, stops, starts again and so on. */
function strokes(from: Vec3, to: Vec3, direction: Vec3, cuts: readonly number[]): [Vec3, Vec3][] {
  const points = [...cuts.map((cut) => addScaled(from, direction, cut)), to];
  return points.flatMap((start, i): [Vec3, Vec3][] => {
    const end = i % 2 === 0 && points[i + 1];
    return end && !samePoint(start, end) && dot(subtract(end, start), direction) > 0 ? [[start, end]] : [];
  });
}

/** Adds its lines segment by segment, each in the colour and linetype that the style gives it, and then its caps. */
export function multilineParts(drawing: Drawing, multiline: DrawingRecord): DrawingRecord[] {
  const { tags } = multiline;
  const style = drawing.record(stringTag(tags, 340, "0"))?.tags ?? [];
  const [flags, styleFlags] = [numberTag(tags, 71), numberTag(style, 70)];
  if (styleFlags & ~(STYLE_FLAGS.startLine | STYLE_FLAGS.endLine))
    throw new Unsupported("exploding a multiline with round caps, joints or a fill");
  // The style's first colour is that of its fill.
  const [colors, linetypes] = [tagValues(style, 62).slice(1), tagValues(style, 6)];
  const draw = (element: number, [start, end]: [Vec3, Vec3]): DrawingRecord => {
    const part = addCurve(drawing, line(start, end), { like: multiline });
    const [color = 256, linetype = "ByLayer"] = [colors[element], linetypes[element]];
    if (Number(color) % 256) setProps(drawing, part, { color });
    if (!/^by(layer|block)$/i.test(String(linetype))) setProps(drawing, part, { linetype });
    return part;
  };
  const [elements, vertices] = [multilineElements(tags), splitAt(tags, 11)];
  const closed = (flags & FLAGS.closed) !== 0;
  const parts = (closed ? vertices : vertices.slice(0, -1)).flatMap((vertex, index) =>
    splitAt(vertex, 74).flatMap((settings, element) => {
      const points = elements[element]!;
      const cuts = tagValues(settings, 41).slice(1) as number[];
      return strokes(points[index]!, points[(index + 1) % points.length]!, pointTag(vertex, 12), cuts).map((stroke) =>
        draw(element, stroke),
      );
    }),
  );
  if (closed || elements.length < 2) return parts;
  const cap = (index: number) => draw(0, [elements[0]!.at(index)!, elements.at(-1)!.at(index)!]);
  if (styleFlags & STYLE_FLAGS.startLine && !(flags & FLAGS.noStartCap)) parts.push(cap(0));
  if (styleFlags & STYLE_FLAGS.endLine && !(flags & FLAGS.noEndCap)) parts.push(cap(-1));
  return parts;
}
