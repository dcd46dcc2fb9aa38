import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { placeText } from "../drawing/shapes/text-placement.ts";
import {
  numberTag,
  pointTag,
  sameTags,
  sameValue,
  type Tags,
  withoutTags,
  withTag,
  xdataIndex,
} from "../formats/tags.ts";
import { worldToOcs } from "../geometry/matrix.ts";
import { ORIGIN, Z_AXIS } from "../geometry/vector.ts";

/** Layer, colour and the like, which have no bearing on an entity's shape. */
const COMMON_CODES = [6, 8, 48, 60, 62, 370, 420, 440];
const BETWEEN_TWO_POINTS = [3, 5];

export const shapeDiffers = (a: Tags, b: Tags, ...ignored: number[]): boolean =>
  !sameTags(withoutTags(a, ...COMMON_CODES, ...ignored), withoutTags(b, ...COMMON_CODES, ...ignored));

/** Left-aligned text stands on group 10 and ignores 11. For most other text it is the other way round. */
function alignedText(drawing: Drawing, { type, tags }: DrawingRecord, before: Tags): Tags {
  const horizontal = numberTag(tags, 72);
  if (BETWEEN_TWO_POINTS.includes(horizontal)) return tags;
  if (horizontal === 0 && numberTag(tags, type === "TEXT" ? 73 : 74) === 0) {
    return sameValue(pointTag(tags, 11), pointTag(before, 11)) ? tags : withTag(tags, 11, ORIGIN);
  }
  const moved = shapeDiffers(tags.slice(0, xdataIndex(tags)), before.slice(0, xdataIndex(before)), 10);
  if (!moved) return withTag(tags, 10, pointTag(before, 10));
  const anchored = withTag(tags, 11, pointTag(tags, 11), "AcDbText");
  return withTag(
    anchored,
    10,
    worldToOcs(placeText(drawing, { type, tags: anchored }).matrix.origin, pointTag(tags, 210, Z_AXIS)),
  );
}

/** Moves the start of centred or right-aligned text to where its other groups put it. Other entities are left alone. */
export function realignText(drawing: Drawing, record: DrawingRecord, before: Tags = []): void {
  if (!["TEXT", "ATTRIB", "ATTDEF"].includes(record.type)) return;
  const aligned = alignedText(drawing, record, before);
  if (!sameTags(aligned, record.tags)) drawing.update(record, aligned);
}
