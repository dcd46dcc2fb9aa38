// Where `entget` shows more than a file stores.
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { expandedTags, placeText } from "../../drawing/objects/index.ts";
import { type Tag, type Tags, withoutTags } from "../../formats/tags.ts";
import { vec3 } from "../../geometry/vector.ts";

const [ACTUAL_WIDTH, ACTUAL_HEIGHT] = [42, 43];

/** The points that a file stores without a Z, and that AutoCAD shows with one. */
const FLAT_POINTS: Readonly<Record<string, readonly number[]>> = {
  VIEWPORT: [12, 13, 14, 15],
  IMAGE: [13, 14],
  WIPEOUT: [13, 14],
  IMAGEDEF: [10, 11],
  LAYOUT: [10, 11],
};

function withMeasures(drawing: Drawing, record: DrawingRecord, tags: Tags): Tags {
  const [left, bottom, right, top] = placeText(drawing, record).layout.extents;
  const measures: Tags = [
    [ACTUAL_WIDTH, Math.max(right - left, 0)],
    [ACTUAL_HEIGHT, Math.max(top - bottom, 0)],
  ];
  return tags.toSpliced(tags.findIndex(([code]) => code === 11) + 1, 0, ...measures);
}

/** The groups of a record as Lisp sees them, with angles still in degrees. */
export function shownTags(drawing: Drawing, record: DrawingRecord): Tags {
  const tags = expandedTags(record);
  if (record.type === "HATCH" || FLAT_POINTS[record.type])
    return tags.map((tag): Tag => (typeof tag[1] === "object" ? [tag[0], vec3(tag[1])] : tag));
  if (record.type !== "MTEXT") return tags;
  const unmeasured = storableTags("MTEXT", tags);
  const asOpened = record.tags === record.openedTags && unmeasured.length < tags.length;
  return asOpened ? tags : withMeasures(drawing, record, unmeasured);
}

const flattened = (tag: Tag): Tag => (typeof tag[1] === "object" ? [tag[0], [tag[1][0], tag[1][1]]] : tag);

/** Takes out of a list what `shownTags` put in. */
export function storableTags(type: string, tags: Tags): Tags {
  if (type === "MTEXT") {
    const embedded = tags.findIndex(([code]) => code === 101);
    const end = embedded < 0 ? tags.length : embedded;
    return [...withoutTags(tags.slice(0, end), ACTUAL_WIDTH, ACTUAL_HEIGHT), ...tags.slice(end)];
  }
  const flatCodes = FLAT_POINTS[type];
  if (flatCodes) return tags.map((tag) => (flatCodes.includes(tag[0]) ? flattened(tag) : tag));
  const loopsAt = type === "HATCH" ? tags.findIndex(([code]) => code === 91) : -1;
  if (loopsAt < 0) return tags;
  return tags.map((tag, index) => (index > loopsAt ? flattened(tag) : tag));
}
