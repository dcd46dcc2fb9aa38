import { numberTag, ownerIndex, type Tag, type Tags, withGroup, withTag } from "../../formats/tags.ts";
import { type Drawing, type DrawingRecord, isSpace } from "../drawing.ts";
import { addTableBlock, withTableBlock } from "../grids/table.ts";
import { withoutAssociation } from "../hatches/loops.ts";
import { isDictionary } from "../structure/dictionaries.ts";
import { InvalidData } from "./fields.ts";

const isHandleCode = (code: number): boolean => (code >= 330 && code < 370) || code === 1005;

/** What each copy was made from, for the reactors of the original. */
export const originalOf = new WeakMap<DrawingRecord, DrawingRecord>();

/** The objects that go with a record: its extension dictionary, and all that this holds. */
function ownedObjects(drawing: Drawing, record: DrawingRecord): DrawingRecord[] {
  return record.tags.flatMap(([code, handle]) => {
    const owned = (code === 360 || (code === 350 && isDictionary(record))) && drawing.record(String(handle));
    return owned && !owned.parent && drawing.ownerOf(owned) === record ? [owned] : [];
  });
}

/** Only a layout holds viewports, and each has a number of its own there. */
function asViewportOf(drawing: Drawing, space: DrawingRecord, tags: Tags): Tags {
  if (!isSpace(space) || space === drawing.modelSpace)
    throw new InvalidData("A viewport can only be copied to a layout.");
  const ids = drawing.entities(space).flatMap((other) => (other.type === "VIEWPORT" ? numberTag(other.tags, 69) : []));
  return ids.includes(numberTag(tags, 69)) ? withTag(tags, 69, Math.max(ids.length, ...ids) + 1) : tags;
}

/** Copies of an entity and all it owns, added to `copies` under the handles of their originals. */
function duplicate(
  drawing: Drawing,
  record: DrawingRecord,
  owner: DrawingRecord,
  copies: Map<string, DrawingRecord>,
): void {
  let tags = record.tags;
  // Reactors tie the original to its groups and hatches, of which the copy is no member.
  if (record.parent) tags = withGroup(tags, "ACAD_REACTORS", []).filter(([code]) => code !== 67 && code !== 410);
  if (record.type === "HATCH") tags = withoutAssociation(tags);
  if (record.type === "VIEWPORT") tags = asViewportOf(drawing, owner, tags);
  // A table redraws its block in place, so two cannot share one.
  const picture = record.type === "ACAD_TABLE" && drawing.block(record.name);
  if (picture) {
    const block = addTableBlock(drawing);
    copyEntities(drawing, drawing.entities(picture), block);
    tags = withTableBlock(tags, block);
  }
  const copy = record.parent ? drawing.add(record.type, tags, owner) : drawing.addObject(record.type, tags, owner);
  copies.set(record.handle, copy);
  originalOf.set(copy, record);
  for (const part of [...drawing.children(record), ...ownedObjects(drawing, record)]) {
    if (part.type !== "DIMASSOC" && !copies.has(part.handle)) duplicate(drawing, part, copy, copies);
  }
}

function relinked(drawing: Drawing, tags: Tags, copies: Map<string, DrawingRecord>): Tags {
  const owner = ownerIndex(tags);
  // A copied dimension is no longer tied to the geometry that it measures.
  const isAssociation = (tag: Tag | undefined) =>
    tag?.[0] === 360 && drawing.record(String(tag[1]))?.type === "DIMASSOC";
  return tags.flatMap((tag, i): Tag[] => {
    if (isAssociation(tag) || (tag[0] === 3 && isAssociation(tags[i + 1]))) return [];
    const copy = i !== owner && isHandleCode(tag[0]) && copies.get(String(tag[1]));
    return [copy ? [tag[0], copy.handle] : tag];
  });
}

/** Copies entities in place, or into another block or space. References among them point to the copies. */
export function copyEntities(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  space?: DrawingRecord,
): DrawingRecord[] {
  const copies = new Map<string, DrawingRecord>();
  for (const record of records) duplicate(drawing, record, space ?? record.parent!, copies);
  for (const copy of copies.values()) drawing.update(copy, relinked(drawing, copy.tags, copies));
  return records.map(({ handle }) => copies.get(handle)!);
}

export const copyEntity = (drawing: Drawing, record: DrawingRecord, space?: DrawingRecord): DrawingRecord =>
  copyEntities(drawing, [record], space)[0]!;
