// Reads and edits named groups of entities, as the GROUP command makes them.

import type { Drawing } from "../../drawing/drawing.ts";
import { setReactor } from "../../drawing/objects/pointers.ts";
import type { DrawingRecord } from "../../drawing/records/record.ts";
import { addToDictionary, dictionaryEntry, ensureDictionary } from "../../drawing/structure/dictionaries.ts";
import { type Tag, tagList, tagValues, withoutTags, xdataIndex } from "../../formats/tags.ts";

interface Group {
  drawing: Drawing;
  record: DrawingRecord;
}

/** Adds a group of entities. A name that starts with `*` makes an unnamed group. */
export function addGroup(drawing: Drawing, name: string, description = ""): DrawingRecord {
  const groups = ensureDictionary(drawing, "ACAD_GROUP");
  const unnamed = name.startsWith("*");
  let key = name.toUpperCase();
  for (let number = 1; unnamed && (number === 1 || dictionaryEntry(drawing, groups, key)); number++)
    key = `*A${number}`;
  const tags = tagList([100, "AcDbGroup"], [300, description], [70, Number(unnamed)], [71, 1]);
  return addToDictionary(drawing, groups, key, "GROUP", tags);
}

export const membersOfGroup = ({ drawing, record }: Group): DrawingRecord[] =>
  tagValues(record.tags, 340).flatMap((handle) => drawing.record(String(handle)) ?? []);

/** Sets a group's members, and makes each member point back to the group. */
export function setGroupMembers(group: Group, members: DrawingRecord[]): void {
  const { drawing, record } = group;
  const wanted = new Set(members);
  for (const entity of new Set([...membersOfGroup(group), ...members]))
    setReactor(drawing, entity, record, wanted.has(entity));
  const tags = withoutTags(record.tags, 340);
  drawing.update(record, tags.toSpliced(xdataIndex(tags), 0, ...[...wanted].map(({ handle }): Tag => [340, handle])));
}
