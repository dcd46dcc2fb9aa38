// Finds the table entries that nothing uses.
import { type Drawing, type DrawingRecord, isTableName, type TableName } from "../../drawing/drawing.ts";
import { isReserved, isXref, pointersOf, schemaFor } from "../../drawing/objects/index.ts";
import { variablesNaming } from "../../drawing/objects/names.ts";

export const PURGED_TABLES = ["BLOCK_RECORD", "DIMSTYLE", "LAYER", "LTYPE", "STYLE"] as const;

/** Owners (330) point upward, and so keep nothing in use. */
const isPointer = (code: number): boolean =>
  (code > 330 && code < 370) || (code >= 390 && code < 400) || [480, 481, 1005].includes(code);

/** The table whose entry a group may name. Reading every record so errs toward keeping, and covers unknown types. */
const NAMING_CODES: Readonly<Record<number, TableName>> = {
  2: "BLOCK_RECORD",
  3: "DIMSTYLE",
  6: "LTYPE",
  7: "STYLE",
  8: "LAYER",
  1001: "APPID",
  1003: "LAYER",
};

const useOf = (table: string, name: unknown): string => `${table} ${name}`.toUpperCase();

/** The handles that records point to, and the entries that they name. */
export function usesIn(drawing: Drawing): Set<string> {
  const used = new Set<string>();
  for (const record of drawing.records()) {
    const { type, tags } = record;
    if (type === "TABLE") continue;
    const isDefinition = type === "BLOCK" || isTableName(type);
    for (const [code, value] of tags) {
      // Before R13 a dimension style names its arrow blocks.
      const table = type === "DIMSTYLE" && code >= 5 && code <= 7 ? "BLOCK_RECORD" : NAMING_CODES[code];
      if (isPointer(code)) used.add(String(value).toUpperCase());
      else if (table && !(isDefinition && code <= 3)) used.add(useOf(table, value));
    }
    // Nothing says what a soft pointer of an unknown object is for, so its target stays.
    const isUnknown = type.startsWith("ACAD_PROXY_") || !schemaFor(type);
    for (const { kind, target } of isUnknown ? pointersOf(drawing, record) : [])
      if (kind === "soft" && target) used.add(target.handle);
  }
  return used;
}

/** `used` is from `usesIn`. The entries that the header names are for the caller to keep. */
export function isUnused(drawing: Drawing, entry: DrawingRecord, used: ReadonlySet<string>): boolean {
  const { type, name, handle } = entry;
  const isUsed = [handle, useOf(type, name), useOf(type, name.replace(/^_/, ""))].some((use) => used.has(use));
  const isStandard = ["DIMSTYLE STANDARD", "LAYER DEFPOINTS"].includes(useOf(type, name));
  // A child style, such as ISO$4 for radii, is found by its parent's name, and so stays as long as the parent does.
  const [, parent] = (type === "DIMSTYLE" && /^(.+)\$\d$/.exec(name)) || [];
  if (parent && drawing.tableEntry("DIMSTYLE", parent)) return false;
  // A style with no name stands for a file of shapes.
  return !(isUsed || isStandard || isReserved(entry) || name === "" || name.includes("|") || isXref(drawing, entry));
}

/** Goes on until nothing is left, since a purged block may have been the last user of a layer. Gives what it removed. */
export function purgeEntries(
  drawing: Drawing,
  isChosen: (entry: DrawingRecord) => boolean,
  tables: readonly TableName[] = PURGED_TABLES,
): DrawingRecord[] {
  const used = usesIn(drawing);
  const unused = tables
    .flatMap((table) => drawing.tableEntries(table))
    .filter(
      (entry) =>
        isChosen(entry) &&
        isUnused(drawing, entry, used) &&
        variablesNaming(drawing, entry.type, entry.name).length === 0,
    );
  for (const entry of unused) drawing.remove(entry);
  return unused.length === 0 ? [] : [...unused, ...purgeEntries(drawing, isChosen, tables)];
}
