// Finds which objects of a DWG must be encoded again when it is saved. The work is in proportion to the edits.
import { type Drawing, type DrawingRecord, isGraphical } from "../../drawing/drawing.ts";
import { schemaOf } from "../../drawing/objects/index.ts";
import type { SavedView } from "../../drawing/records/saved-view.ts";
import { isDictionary } from "../../drawing/structure/dictionaries.ts";
import { isReferenceCode } from "../../formats/group-codes.ts";
import { stringTag } from "../../formats/tags.ts";
import { R2000, R2004 } from "../../formats/versions.ts";
import { blockNameIn } from "./saved-records.ts";
import type { DwgSource } from "./source.ts";

function pointedAt(drawing: Drawing, { tags }: DrawingRecord): DrawingRecord[] {
  return tags.flatMap(([code, value]) => (isReferenceCode(code) && drawing.store.byHandle.get(String(value))) || []);
}

/** Of the records that the reader added by itself, returns those that the edits use, and leaves the others out of the file. */
export function settleImplied(drawing: Drawing, view: SavedView, { implied, objects }: DwgSource): DrawingRecord[] {
  const madeUp = new Set([...implied].filter(({ start }) => start === 0));
  if (madeUp.size === 0) return [];
  const entries = [...madeUp].filter(({ parent }) => parent?.type === "TABLE");
  const named = (value: unknown) =>
    typeof value === "string" ? entries.filter(({ name }) => name.toUpperCase() === value.toUpperCase()) : [];
  const needed = new Set(view.changedVariables.flatMap((name) => named(drawing.variables.get(name))));
  const queue = [...view.touched, ...needed];
  for (const record of queue) {
    // Before 2000 a table entry's pointers are not followed, since layers had no plot styles and blocks no layouts.
    const followsPointers = objects.version >= R2000 || record.parent?.type !== "TABLE";
    const used = [
      ...[record, drawing.ownerOf(record) ?? record],
      ...(madeUp.has(record) ? drawing.children(record) : []),
      ...(followsPointers && record.type !== "DICTIONARY" ? pointedAt(drawing, record) : []),
      ...(entries.length > 0 ? record.tags.flatMap(([, value]) => named(value)) : []),
    ];
    for (const each of used) {
      if (!madeUp.has(each) || needed.has(each)) continue;
      needed.add(each);
      queue.push(each);
    }
  }
  for (const record of madeUp) if (!needed.has(record)) view.omit(record);
  return [...needed];
}

/** Lists the entities next to each one that was added or removed, since before 2004 neighbours link to each other. */
function neighboursOfChanges(parent: DrawingRecord, view: SavedView): DrawingRecord[] {
  const neighbours: DrawingRecord[] = [];
  let previous: DrawingRecord | undefined;
  let isAfterChange = false;
  for (let member = parent.members?.first; member; member = member.next) {
    const stays = view.has(member) && member.start > 0;
    if (stays && isAfterChange) neighbours.push(member);
    if (!stays && !isAfterChange && previous) neighbours.push(previous);
    if (stays) previous = member;
    isAfterChange = !stays;
  }
  return neighbours;
}

export interface Changes {
  /** The records whose tags may differ from their stored objects. */
  readonly edited: Set<DrawingRecord>;
  /** The records whose lists of members, or links to neighbours, may differ. */
  readonly relinked: Set<DrawingRecord>;
  /** Records that must be encoded again even if their tags are unchanged. */
  readonly rewritten: Set<DrawingRecord>;
  readonly removed: DrawingRecord[];
}

export function changesOf(drawing: Drawing, view: SavedView, source: DwgSource, used: DrawingRecord[]): Changes {
  const { objects } = source;
  const orphans = drawing.objects().filter((object) => !view.has(object));
  const removed = [...view.removed, ...orphans].filter(({ start }) => start > 0);
  const edited = new Set([...view.touched, ...used]);
  // If any record that the reader added is saved, so are those that it completed, since they may point at that record.
  for (const record of used.length > 0 ? source.implied : []) if (record.start > 0) edited.add(record);
  const hasLostObjects = removed.some(({ parent }) => !parent);
  const mayList = (object: DrawingRecord) =>
    object.type === "XRECORD" || schemaOf(object).pointerList || (isDictionary(object) && hasLostObjects);
  const listing = removed.length > 0 ? drawing.objects().filter(mayList) : [];
  const pointing = [...removed.flatMap((each) => pointedAt(drawing, each)), ...listing];
  for (const record of new Set(pointing))
    if (view.has(record) && view.tagsOf(record) !== record.tags) edited.add(record);

  const relinked = new Set<DrawingRecord>();
  const rewritten = new Set<DrawingRecord>();
  const parents = new Set<DrawingRecord>();
  for (const record of [...edited, ...removed]) {
    const { parent, type, start } = record;
    const comesOrGoes = start === 0 || !view.has(record);
    if (parent && comesOrGoes) parents.add(parent);
    // A changed BLOCK rewrites its block record, since that is where a DWG keeps a block's flags and base point.
    if (parent && type === "BLOCK") rewritten.add(parent);
    const blocks = [record.openedTags, record.tags].map((tags) => blockNameIn(record, tags));
    const stored = blocks[0] === undefined ? undefined : objects.handleOf("BLOCK_RECORD", blocks[0]);
    const layout = type === "VIEWPORT" && comesOrGoes ? stringTag(parent?.tags ?? [], 340) : undefined;
    const current = blocks[1] === undefined ? undefined : drawing.block(blocks[1])?.handle;
    for (const handle of comesOrGoes || stored !== current ? [stored, current, layout] : []) {
      const holder = drawing.store.byHandle.get(handle ?? "");
      if (holder) relinked.add(holder);
    }
  }
  for (const parent of parents) {
    relinked.add(parent);
    if (objects.version >= R2004 || parent.type === "TABLE") continue;
    for (const neighbour of neighboursOfChanges(parent, view)) relinked.add(neighbour);
  }
  if (objects.damaged.size > 0) {
    const isLinked = (record: DrawingRecord) => objects.version < R2004 && isGraphical(record);
    for (const record of drawing.records()) if (record.members || isLinked(record)) relinked.add(record);
  }

  // When another layout becomes current, the entities of both are rewritten, since the current one's store no owner.
  const formerSpace = drawing.store.byHandle.get(objects.paperSpace);
  if (formerSpace && formerSpace !== drawing.paperSpace) {
    relinked.add(drawing.table("BLOCK_RECORD"));
    for (const entity of [formerSpace, drawing.paperSpace].flatMap((space) => drawing.children(space))) {
      for (const record of [entity, ...drawing.children(entity)]) rewritten.add(record);
    }
  }
  return { edited, relinked, rewritten, removed };
}
