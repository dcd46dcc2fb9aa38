import { firstOf, itemAt } from "../base/lists.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { currentAppearance } from "../drawing/objects/curve-records.ts";
import { cannotEdit } from "../drawing/objects/errors.ts";
import { addToDictionary, dictionaryEntry, ensureDictionary } from "../drawing/structure/dictionaries.ts";
import { MLINE_STYLE } from "../drawing/structure/skeleton.ts";
import { type Tags, tagList, tagValues } from "../formats/tags.ts";
import { add, cross, dot, normalize, samePoint, subtract, type Vec3 } from "../geometry/vector.ts";

export function multilineStyle(drawing: Drawing, name: string): DrawingRecord | undefined {
  const styles = ensureDictionary(drawing, "ACAD_MLINESTYLE");
  const style = dictionaryEntry(drawing, styles, name);
  return (
    style ??
    (/^standard$/i.test(name) ? addToDictionary(drawing, styles, "Standard", "MLINESTYLE", MLINE_STYLE) : undefined)
  );
}

export interface Multiline {
  /** The multiline's vertices, in WCS. */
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
    return normalize(next ? subtract(next, point) : subtract(point, itemAt(points, index - 1)));
  });
  const vertices = points.flatMap((point, index): Tags => {
    const direction = itemAt(directions, index);
    const arriving = index > 0 || closed ? directions.at(index - 1)! : direction;
    const left = cross(normal, direction);
    const mitre = normalize(add(left, cross(normal, arriving)));
    if (samePoint(left, [0, 0, 0]) || dot(mitre, left) < 1e-9) throw cannotEdit(({ editing }) => editing.multilineTurn);
    const elements = offsets.flatMap(
      (offset): Tags => tagList([74, 2], [41, ((offset - origin) * scale) / dot(mitre, left)], [41, 0], [75, 0]),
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
      [10, firstOf(points)],
      [210, normal],
      ...vertices,
    ],
    space,
  );
}
