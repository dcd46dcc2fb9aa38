// Adds the groups that `entget` shows and that a file does not store.
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { bodyEnd, markerIndex } from "../../drawing/objects/fields.ts";
import { expandedTags, isDimension, placeText } from "../../drawing/objects/index.ts";
import { isDictionary } from "../../drawing/structure/dictionaries.ts";
import { ownerHandle, ownerIndex, type Tag, type Tags, tagIndex, tagValues, withoutTags } from "../../formats/tags.ts";
import { vec3 } from "../../geometry/vector.ts";
import { isViewport } from "../coordinates.ts";
import { shownViewport } from "./viewport-view.ts";

const [ACTUAL_WIDTH, ACTUAL_HEIGHT] = [42, 43];

/** The group codes of the points that a file stores without a Z, and that `entget` shows with one. */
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
  return tags.toSpliced(tagIndex(tags, 11) + 1, 0, ...measures);
}

/** The owner that each object had before `dictremove`. The drawing gives it none, so that it is not saved. */
export const formerOwners = new WeakMap<DrawingRecord, string>();

/** The subclasses that begin with a version number, which older files leave out. */
const VERSIONED = new Set<unknown>(["AcDbDimension", "AcDbAttribute", "AcDbAttributeDefinition"]);

/** Adds a tag after the last of `codes` in the record's last subclass, unless that subclass already has it. */
function withShown(tags: Tags, shown: Tag, ...codes: number[]): Tags {
  const end = bodyEnd(tags);
  const start = tags.findLastIndex(([code], index) => code === 100 && index < end) + 2;
  if (tags.slice(start, end).some(([code]) => code === shown[0])) return tags;
  return tags.toSpliced(tags.findLastIndex(([code], index) => codes.includes(code) && index < end) + 1, 0, shown);
}

function withVersion(tags: Tags): Tags {
  const at = tags.findIndex(([code, value]) => code === 100 && VERSIONED.has(value)) + 1;
  return at === 0 || tags[at]?.[0] === 280 ? tags : tags.toSpliced(at, 0, [280, 0]);
}

function objectView(drawing: Drawing, record: DrawingRecord, tags: Tags): Tags {
  const owner = ownerHandle(tags) === "0" && formerOwners.get(record);
  const isGone = (at: number) => tags[at]?.[0] === 3 && drawing.recordEvenIfErased(String(tags[at + 1]?.[1]))?.erased;
  const live = isDictionary(record) ? tags.filter((_, at) => !isGone(at) && !isGone(at - 1)) : tags;
  return owner ? live.with(ownerIndex(live), [330, owner]) : live;
}

/** Reorders a block's tags as AutoCAD shows them: flags and base point before the name, and no empty description. */
function blockView(tags: Tags): Tags {
  const [start, end] = [markerIndex(tags, "AcDbBlockBegin") + 1, bodyEnd(tags)];
  const body = tags.slice(start, end).filter(([code, value]) => code !== 4 || value !== "");
  const ordered = [70, 71, 4, 10, 2, 1].flatMap((wanted) => body.filter(([code]) => code === wanted));
  return [...tags.slice(0, start), ...ordered, ...tags.slice(end)];
}

/** Returns a record's tags as Lisp sees them, but with angles still in degrees. */
export function shownTags(drawing: Drawing, record: DrawingRecord): Tags {
  let tags = expandedTags(record);
  if (!record.parent) tags = objectView(drawing, record, tags);
  else if (isDimension(record)) return withVersion(tags);
  else if (record.type.startsWith("ATT")) return withShown(withVersion(tags), [280, 0], 70, 73, 74);
  else if (record.type === "VERTEX" && markerIndex(tags, "AcDb2dVertex") >= 0)
    return withShown(withoutTags(tags, 71, 72, 73, 74), [91, 0], 42);
  else if (record.type === "LAYER") return withShown(withShown(tags, [347, "0"], 370, 390), [348, "0"], 347);
  else if (record.type === "BLOCK") return blockView(tags);
  else if (isViewport(record)) tags = shownViewport(drawing, record, withShown(tags, [170, 0], 79, 146));
  if (record.type === "HATCH" || FLAT_POINTS[record.type])
    return tags.map((tag): Tag => (typeof tag[1] === "object" ? [tag[0], vec3(tag[1])] : tag));
  if (record.type !== "MTEXT") return tags;
  const unmeasured = storableTags("MTEXT", tags);
  const asOpened = record.tags === record.openedTags && unmeasured.length < tags.length;
  return asOpened ? tags : withMeasures(drawing, record, unmeasured);
}

const flattened = (tag: Tag): Tag => (typeof tag[1] === "object" ? [tag[0], [tag[1][0], tag[1][1]]] : tag);

/** Removes from a list the tags that `shownTags` added. */
export function storableTags(type: string, tags: Tags, stored: Tags = []): Tags {
  if (/^ATT|^VERTEX$|DIMENSION$/.test(type)) {
    const code = type === "VERTEX" ? 91 : 280;
    let extra = tagValues(tags, code).length - tagValues(stored, code).length;
    return tags.filter((tag) => tag[0] !== code || tag[1] !== 0 || extra-- <= 0);
  }
  if (type === "LAYER") return tags.filter(([code, value]) => (code !== 347 && code !== 348) || value !== "0");
  if (type === "MTEXT") {
    const embedded = tagIndex(tags, 101);
    const end = embedded < 0 ? tags.length : embedded;
    return [...withoutTags(tags.slice(0, end), ACTUAL_WIDTH, ACTUAL_HEIGHT), ...tags.slice(end)];
  }
  const flatCodes = FLAT_POINTS[type];
  if (flatCodes) return tags.map((tag) => (flatCodes.includes(tag[0]) ? flattened(tag) : tag));
  const loopsAt = type === "HATCH" ? tagIndex(tags, 91) : -1;
  if (loopsAt < 0) return tags;
  return tags.map((tag, index) => (index > loopsAt ? flattened(tag) : tag));
}
