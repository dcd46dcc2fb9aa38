// Carries the shapes of 3D solids, which are ACIS data that we never interpret. From 2013 on they are stored separately.
import { createHash } from "node:crypto";
import { entryOf } from "../base/lists.ts";
import type { SolidShape } from "../drawing/diff/drawings.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { importedFrom, originalOf } from "../drawing/objects/copy.ts";
import type { DrawingRecord } from "../drawing/records/record.ts";
import type { SavedView } from "../drawing/records/saved-view.ts";
import { DxfFile } from "../formats/dxf/file.ts";
import { DATA_SECTION, readStoredData } from "../formats/dxf/stored-data.ts";
import { NO_STORED_DATA, type StoredData } from "../formats/stored-data.ts";
import { numberTag, subclassTags, type Tags, tagValues } from "../formats/tags.ts";
import { R2013 } from "../formats/versions.ts";

const MODELER = "AcDbModelerGeometry";
const BINARY_FORM = 2;
/** The bytes that start the first body in binary ACIS data: a name tag, the name's length, and "body". */
const FIRST_BODY = "\r\x04body";

const modelerTags = (tags: Tags): Tags =>
  tags.some(([code, value]) => code === 100 && value === MODELER) ? subclassTags(tags, MODELER) : [];

/** Whether a solid holds its shape in binary form, as in a DWG of 2007 or 2010. A DXF record cannot hold that. */
export const hasBinaryShape = (tags: Tags): boolean => numberTag(modelerTags(tags), 70) === BINARY_FORM;
/** Whether a solid's shape is stored apart from its record, as from 2013 on. Such a record has a group 290. */
export const hasShapeApart = (tags: Tags): boolean => tagValues(modelerTags(tags), 290).length > 0;

/** Returns the tags of a solid once its binary shape has been moved to the stored data. */
export function withShapeApart(tags: Tags): Tags {
  if (!hasBinaryShape(tags)) return tags;
  const own = new Set(modelerTags(tags));
  return tags.flatMap((tag): Tags => (!own.has(tag) ? [tag] : tag[0] === 70 ? [[290, 1]] : []));
}

/** Finds a solid's ACIS data, which for a copy is its original's. `stored` caches each drawing's data. */
function shapeOf(drawing: Drawing, record: DrawingRecord, stored: Map<Drawing, StoredData>): Buffer | undefined {
  if (hasBinaryShape(record.tags)) return Buffer.from(tagValues(modelerTags(record.tags), 310).join(""), "hex");
  if (record.openedTags)
    return drawing.store.byHandle.get(record.handle) === record
      ? entryOf(stored, drawing, () => storedDataOf(drawing)).shapes.get(record.handle)
      : undefined;
  const original = originalOf.get(record);
  return original && shapeOf(importedFrom.get(record) ?? drawing, original, stored);
}

/** Makes a function that returns a digest of a solid's shape, for one comparison of drawings. */
export function solidShapes(): SolidShape {
  const stored = new Map<Drawing, StoredData>();
  return (drawing, record) => {
    const shape = hasShapeApart(record.tags) ? shapeOf(drawing, record, stored) : undefined;
    // The data before the first body is skipped, since it holds the date of the save and the program's version.
    const body = shape?.subarray(Math.max(0, shape.indexOf(FIRST_BODY)));
    return body && createHash("sha256").update(body).digest("hex").slice(0, 12);
  };
}

function storedDataOf({ origin }: Drawing): StoredData {
  if (!(origin instanceof DxfFile)) return origin?.storedData?.() ?? NO_STORED_DATA;
  const section = origin.sections.find(({ name }) => name === DATA_SECTION);
  return section
    ? readStoredData(origin.tagsIn({ start: section.head.start, end: section.tail.start }))
    : NO_STORED_DATA;
}

/**
 * Returns the stored data to write to a file of this version. It is undefined if the version has none, or if the drawing's own
 * file is being saved again (`inPlace`) and its data can stay as it is.
 */
export function dataToStore(
  drawing: Drawing,
  view: SavedView,
  version: string,
  inPlace: boolean,
): StoredData | undefined {
  if (version < R2013) return undefined;
  const added = inPlace ? [...view.touched].filter(({ openedTags }) => !openedTags) : drawing.records();
  if (inPlace && ![...added, ...view.removed].some(({ tags }) => hasShapeApart(tags))) return undefined;
  const own = storedDataOf(drawing);
  if (inPlace && own.hasMore) return undefined;
  const stays = ([handle]: [string, Buffer]) => {
    const record = drawing.store.byHandle.get(handle);
    return record ? view.has(record) : inPlace;
  };
  const shapes = new Map([...own.shapes].filter(stays));
  const stored = new Map([[drawing, own]]);
  for (const record of added) {
    const shape = view.has(record) && shapeOf(drawing, record, stored);
    if (shape) shapes.set(record.handle, shape);
  }
  return { shapes, thumbnails: new Map([...own.thumbnails].filter(stays)) };
}
