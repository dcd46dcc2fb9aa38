// After an edit, updates the records that depend on the edited ones, or ends their association.

import { type Tag, type Tags, tagValue } from "../../formats/tags.ts";
import type { Matrix } from "../../geometry/matrix.ts";
import { type Drawing, isGraphical, isSubEntity } from "../drawing.ts";
import type { Mark } from "../records/journal.ts";
import type { DrawingRecord } from "../records/record.ts";
import { shapeDiffers } from "../shapes/curve.ts";
import { extensionDictionary, isDictionary } from "../structure/dictionaries.ts";
import { can, isText } from "./capabilities.ts";
import { ownedBy, reactorsOf } from "./pointers.ts";
import { schemaOf, subjectOf } from "./registry.ts";
import type { Edits } from "./types.ts";

/** Whether a tag is a link to another record or extended data, and so has no effect on an entity's shape. */
const isLink = ([code]: Tag): boolean => code === 102 || code === 330 || code === 360 || code >= 1000;

function editsSince(drawing: Drawing, mark: Mark): Edits {
  const edits = new Map<DrawingRecord, Tags | undefined>();
  for (const change of drawing.journal.changesSince(mark)) {
    if (change.kind !== "record" || !isGraphical(change.record)) continue;
    const { record, before, after } = change;
    const whole = isSubEntity(record) && !isText(record) ? (record.parent ?? record) : record;
    // Most records are skipped here, since without a reactor, dictionary, text, block or `follow` nothing depends on them.
    if (tagValue(whole.tags, 102) === undefined && !can(whole, "follow") && !isText(whole) && !can(whole, "blocks"))
      continue;
    const own = (tags: Tags): Tags => tags.filter((tag) => !isLink(tag));
    if (before && after && !shapeDiffers(own(before), own(after))) continue;
    if (whole === record) edits.set(record, before);
    else if (!edits.has(whole)) edits.set(whole, whole.tags);
  }
  return edits;
}

/** Updates the objects in an edited entity's extension dictionary, at any depth, to match the entity. */
export function updateOwned(drawing: Drawing, owner: DrawingRecord, before: Tags | undefined, matrix?: Matrix): void {
  const extension = extensionDictionary(drawing, owner);
  if (!extension) return;
  const objects = new Set([extension]);
  for (const object of objects) {
    if (isDictionary(object)) for (const entry of ownedBy(drawing, object)) objects.add(entry);
    else if (!object.erased)
      schemaOf(object).followOwner?.(subjectOf(drawing, object), subjectOf(drawing, owner), before, matrix);
  }
}

/** Removes an entity's cached proxy graphics. Programs that do not know its type would draw the old state from them. */
export function withoutStoredPicture(tags: Tags): Tags {
  const start = tags.findIndex(([code], i) => (code === 92 || code === 160) && tags[i + 1]?.[0] === 310);
  const end = tags.findIndex(([code], i) => i > start && code !== 310);
  return start < 0 ? tags : tags.toSpliced(start, (end < 0 ? tags.length : end) - start);
}

/** Updates every record that depends on what was written since `mark`. Calling it twice does no harm. */
export function updateDependants(drawing: Drawing, mark: Mark): void {
  const edits = editsSince(drawing, mark);
  const edited = [...edits.keys()];
  const followers = [...new Set([...edited.flatMap((record) => reactorsOf(drawing, record)), ...edited])];
  for (const record of followers) {
    const before = record.tags;
    if (!record.erased) schemaOf(record).follow?.(subjectOf(drawing, record), edits);
    if (record.erased || (!edits.has(record) && record.tags === before)) continue;
    updateOwned(drawing, record, edits.has(record) ? edits.get(record) : before);
  }
}
