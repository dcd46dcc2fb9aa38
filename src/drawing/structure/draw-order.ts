import { parseTags } from "../../formats/tag-text.ts";
import { type Tags, tagIndex, tagValue } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { addToDictionary, ensureExtensionDictionary, ownedObject } from "./dictionaries.ts";

const KEY = "ACAD_SORTENTS";

export type DrawOrderPlace = "front" | "back" | { above: DrawingRecord[] } | { under: DrawingRecord[] };

function sortHandles(table: Tags): (record: DrawingRecord) => string {
  const stored = new Map(
    table.flatMap(([code, handle], index) => (code === 331 ? [[handle, String(table[index + 1]?.[1])] as const] : [])),
  );
  return ({ handle }) => stored.get(handle) ?? handle;
}

/** Lists the entities of a block or space in draw order, from back to front. */
export function drawOrderOf(drawing: Drawing, block: DrawingRecord): DrawingRecord[] {
  const table = ownedObject(drawing, block, KEY);
  if (!table) return drawing.entities(block);
  const sortHandle = sortHandles(table.tags);
  const rank = (record: DrawingRecord): number => Number.parseInt(sortHandle(record), 16);
  return drawing.entities(block).sort((a, b) => rank(a) - rank(b));
}

/** Whether the block or space has a draw order table with any entries. */
export const hasDrawOrder = (drawing: Drawing, block: DrawingRecord): boolean =>
  tagValue(ownedObject(drawing, block, KEY)?.tags ?? [], 331) !== undefined;

/** Sets the draw order of a block or space. `order` lists all its entities, from back to front. */
export function setDrawOrder(drawing: Drawing, block: DrawingRecord, order: readonly DrawingRecord[]): void {
  const empty = parseTags(`100=AcDbSortentsTable|330=${block.handle}`);
  const table =
    ownedObject(drawing, block, KEY) ??
    addToDictionary(drawing, ensureExtensionDictionary(drawing, block), KEY, "SORTENTSTABLE", empty);
  const { tags } = table;
  // The entities swap their existing sort handles, so an entity that is added later still comes on top.
  const sorts = drawOrderOf(drawing, block).map(sortHandles(tags));
  const pairs = order.flatMap(({ handle }, i) => (sorts[i] === handle ? [] : parseTags(`331=${handle}|5=${sorts[i]}`)));
  const firstPair = tagIndex(tags, 331);
  drawing.update(table, [...(firstPair < 0 ? tags : tags.slice(0, firstPair)), ...pairs]);
}

/** Moves entities of one block or space in its draw order. They keep their order among themselves. */
export function reorder(
  drawing: Drawing,
  block: DrawingRecord,
  records: readonly DrawingRecord[],
  place: DrawOrderPlace,
): void {
  const [before, moving] = [drawOrderOf(drawing, block), new Set(records)];
  const others = before.filter((record) => !moving.has(record));
  let at = place === "back" ? 0 : others.length;
  if (typeof place === "object") {
    const references = new Set("above" in place ? place.above : place.under);
    const isReference = (record: DrawingRecord): boolean => references.has(record);
    at = "above" in place ? others.findLastIndex(isReference) + 1 : Math.max(0, others.findIndex(isReference));
  }
  const moved = before.filter((record) => moving.has(record));
  setDrawOrder(drawing, block, [...others.slice(0, at), ...moved, ...others.slice(at)]);
}
