// Finds the table entries that nothing uses.

import { type Drawing, type DrawingRecord, isTableName, STYLE_TABLES, type TableName } from "../../drawing/drawing.ts";
import { isReserved, isXref, pointersOf, schemaFor, schemaOf } from "../../drawing/objects/index.ts";
import { variablesNaming } from "../../drawing/objects/names.ts";
import { tablesNamedBy } from "../../drawing/objects/pointers.ts";

export const PURGED_TABLES = ["BLOCK_RECORD", ...STYLE_TABLES.toSorted()] as const;

/** The table that each group code usually names. It is applied to every type, so that purging errs toward keeping. */
const USUAL_NAMES: Readonly<Record<number, TableName>> = {
  2: "BLOCK_RECORD",
  3: "DIMSTYLE",
  6: "LTYPE",
  7: "STYLE",
  8: "LAYER",
};

const useOf = (table: string, name: unknown): string => `${table} ${name}`.toUpperCase();

/** Collects the handles that records point to, and the table entries that they name. */
export function usesIn(drawing: Drawing): Set<string> {
  const used = new Set<string>();
  for (const record of drawing.records()) {
    const { type, tags } = record;
    if (type === "TABLE") continue;
    const isDefinition = type === "BLOCK" || isTableName(type);
    const named = tablesNamedBy(schemaOf(record));
    for (const [code, value] of tags) {
      const table = named[code] ?? USUAL_NAMES[code];
      if (table && !(isDefinition && code <= 3)) used.add(useOf(table, value));
    }
    // Group 330 normally points at an owner, which is not a use. In an unknown object it may be, so its target is kept.
    const isUnknown = type.startsWith("ACAD_PROXY_") || !schemaFor(type);
    for (const { index, kind, target } of pointersOf(drawing, record))
      if (target && (tags[index]?.[0] !== 330 || (isUnknown && kind === "soft"))) used.add(target.handle);
  }
  return used;
}

/** Whether a table entry can be purged. `used` comes from `usesIn`. The caller must keep those that a variable names. */
export function isUnused(drawing: Drawing, entry: DrawingRecord, used: ReadonlySet<string>): boolean {
  const { type, name, handle } = entry;
  const isUsed = [handle, useOf(type, name), useOf(type, name.replace(/^_/, ""))].some((use) => used.has(use));
  const isStandard = ["DIMSTYLE STANDARD", "LAYER DEFPOINTS"].includes(useOf(type, name));
  // A child style, such as ISO$4 for radii, is found by its parent's name, and so stays as long as the parent does.
  const [, parent] = (type === "DIMSTYLE" && /^(.+)\$\d$/.exec(name)) || [];
  if (parent && drawing.tableEntry("DIMSTYLE", parent)) return false;
  // A text style with no name stands for a shape file that linetypes use, so it is kept.
  return !(isUsed || isStandard || isReserved(entry) || name === "" || name.includes("|") || isXref(drawing, entry));
}

/** Purges until nothing more is unused, since a purged block may have been a layer's last user. Returns what it removed. */
export function purgeEntries(
  drawing: Drawing,
  isChosen: (entry: DrawingRecord) => boolean,
  tables: readonly TableName[] = PURGED_TABLES,
): DrawingRecord[] {
  const used = usesIn(drawing);
  const isFree = (entry: DrawingRecord): boolean =>
    isUnused(drawing, entry, used) && variablesNaming(drawing, entry.type, entry.name).length === 0;
  const unused = tables.flatMap((table) => drawing.tableEntries(table).filter(isChosen).filter(isFree));
  for (const entry of unused) drawing.remove(entry);
  return unused.length === 0 ? [] : [...unused, ...purgeEntries(drawing, isChosen, tables)];
}
