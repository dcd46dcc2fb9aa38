import { firstOf } from "../../base/lists.ts";
import { numberTag, pointTag, splitAt, stringTag, type Tag, type Tags } from "../../formats/tags.ts";
import { transformPoint } from "../../geometry/matrix.ts";
import { neighbours } from "../../geometry/numeric.ts";
import { addScaled, angleOf, dot, subtract, X_AXIS } from "../../geometry/vector.ts";
import type { Fonts } from "../../text/fonts.ts";
import { arrowParts } from "../dimensions/arrows.ts";
import type { Drawing } from "../drawing.ts";
import { placeText } from "../objects/capabilities.ts";
import { corners } from "../shapes/figures.ts";
import { linePart, type Part, part, rawColorTags } from "../shapes/parts.ts";
import { contentEntity, readMultileader } from "./read.ts";

const LEADER_KINDS = { none: 0, spline: 2 };
/** The values of a multileader's text attachment setting that draw a line under the text. */
const UNDERLINING = [3, 5, 6, 8];

const colored = (parts: Part[], raw: number): Part[] =>
  parts.map(({ type, tags }) => ({ type, tags: tags.flatMap((tag) => (tag[0] === 62 ? rawColorTags(raw) : [tag])) }));

function contentPart(drawing: Drawing, content: Tags): Part | undefined {
  const entity = contentEntity(drawing, content);
  if (entity?.type !== "MTEXT") return entity && part("INSERT", "AcDbBlockReference", {}, ...entity.tags);
  const [[code, color]] = rawColorTags(numberTag(content, 91)) as [Tag];
  const mask: Tags = [
    [90, numberTag(content, 292) ? (numberTag(content, 291) ? 3 : 1) : 0],
    [code + 1, color],
    [45, numberTag(content, 141) || 1.5],
  ];
  return part("MTEXT", "AcDbMText", {}, ...entity.tags, ...mask);
}

/** Returns the attribute values of a multileader's block as texts, in the block's coordinates. */
export function multileaderAttributes(drawing: Drawing, tags: Tags): Part[] {
  return splitAt(readMultileader(tags).settings, 330).flatMap((value) => {
    const definition = drawing.record(stringTag(value, 330, "0"));
    if (definition?.type !== "ATTDEF") return [];
    const own = definition.tags.map((tag): Tag => (tag[0] === 1 ? [1, stringTag(value, 302)] : tag));
    return [{ type: "ATTRIB", tags: own }];
  });
}

/** Breaks a MULTILEADER into simpler entities. Its block, if it has one, comes last. */
export function multileaderParts(drawing: Drawing, tags: Tags, fonts?: Fonts): Part[] {
  const { content, leaders, settings } = readMultileader(tags);
  const nameOf = (from: Tags, code: number) => drawing.record(stringTag(from, code, "0"))?.name ?? "";
  const pen = { lineWeight: numberTag(settings, 171, -2), linetype: nameOf(settings, 341) };
  const kind = numberTag(settings, 170, 1);
  const shown = contentPart(drawing, content);
  const text = shown?.type === "MTEXT" ? shown : undefined;
  const placed = text && placeText(drawing, text, fonts);
  const gap = numberTag(content, 145);
  const frame = placed && corners(placed.layout.extents, gap).map((corner) => transformPoint(placed.matrix, corner));
  const framed = frame && numberTag(settings, 292) > 0;
  const lines: Part[] = framed ? neighbours([...frame, firstOf(frame)]).map(([a, b]) => linePart(pen, a, b)) : [];

  for (const leader of kind === LEADER_KINDS.none ? [] : leaders) {
    const { elbow, direction } = leader;
    const alongText = dot(direction, pointTag(content, 13, X_AXIS));
    const sideways = numberTag(settings, 271) === 0;
    const landing = sideways && numberTag(settings, 291, 1) ? addScaled(elbow, direction, leader.landing) : elbow;
    const attachment = numberTag(content, alongText > 0 ? 174 : 175);
    if (landing !== elbow && kind !== LEADER_KINDS.spline) lines.push(linePart(pen, elbow, landing));
    if (frame && !framed && sideways && UNDERLINING.includes(attachment)) {
      const reach = Math.max(...frame.map((corner) => dot(subtract(corner, landing), direction))) - gap;
      lines.push(linePart(pen, landing, addScaled(landing, direction, reach)));
    }
    for (const line of leader.lines) {
      const points = [...line.points, kind === LEADER_KINDS.spline ? landing : elbow];
      const fit = points.map((point): Tag => [11, point]);
      if (kind === LEADER_KINDS.spline) lines.push(part("SPLINE", "AcDbSpline", pen, [71, 3], [13, direction], ...fit));
      else lines.push(...neighbours(points).map(([start, end]) => linePart(pen, start, end)));
      const angle = angleOf(subtract(firstOf(points), points[1] ?? elbow));
      lines.push(...arrowParts(drawing, nameOf(settings, 342), {}, firstOf(points), angle, numberTag(content, 140)));
    }
  }
  const parts = colored(lines, numberTag(settings, 91));
  if (text) return [...colored([text], numberTag(content, 90)), ...parts];
  return shown ? [...parts, ...colored([shown], numberTag(content, 93))] : parts;
}
