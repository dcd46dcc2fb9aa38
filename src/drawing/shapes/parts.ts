import { type Tag, type Tags, tagList } from "../../formats/tags.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import { DrawingRecord } from "../records/record.ts";
import { storedAngle } from "./curve.ts";

/** A bare entity, a type with its tags, that need not be in a drawing. */
export interface Part {
  readonly type: string;
  readonly tags: Tags;
}

/** The colour, lineweight and linetype of a part. A setting that is absent means ByBlock. */
export interface PartPen {
  color?: number;
  lineWeight?: number;
  linetype?: string;
  layer?: string;
}

export function part(type: string, subclass: string, pen: PartPen, ...tags: Tag[]): Part {
  const { color = 0, lineWeight = -2, linetype, layer = "0" } = pen;
  const look = tagList([8, layer], [6, linetype || "ByBlock"], [62, color], [370, lineWeight]);
  const common: Tags = [[100, "AcDbEntity"], ...look];
  return { type, tags: [...common, [100, subclass], ...tags] };
}

export const linePart = (pen: PartPen, start: Vec3, end: Vec3): Part =>
  part("LINE", "AcDbLine", pen, [10, start], [11, end]);

export function arcPart(pen: PartPen, center: Vec3, radius: number, start: number, end: number): Part {
  const angles: Tag[] = tagList([50, storedAngle(start)], [51, storedAngle(end)]);
  return part("ARC", "AcDbCircle", pen, [10, center], [40, radius], [100, "AcDbArc"], ...angles);
}

/** Wraps a part in a record, so that it can be treated like any entity. */
export const recordOf = (part: Part): DrawingRecord =>
  part instanceof DrawingRecord ? part : new DrawingRecord("", part.type, part.tags);

const RAW_METHODS = { byLayer: 0xc0, rgb: 0xc2, index: 0xc3 };

/** Converts a colour packed in one number, whose top byte gives its kind, to groups 62 and 420. The default is ByBlock. */
export function rawColorTags(raw: number): Tag[] {
  const method = raw >>> 24;
  if (method === RAW_METHODS.rgb) return [[420, raw & 0xffffff]];
  return [[62, method === RAW_METHODS.byLayer ? 256 : method === RAW_METHODS.index ? raw & 0xff : 0]];
}
