// Finds names and pointers that lead nowhere, and repairs those that have one right answer.
import { regenerateDimension } from "../../drawing/dimensions/dimension.ts";
import { type Drawing, type DrawingRecord, isTableName, type TableName } from "../../drawing/drawing.ts";
import { isDimension, isInsert, pointersOf, schemaFor, schemaOf } from "../../drawing/objects/index.ts";
import { type Pointer, tablesNamedBy } from "../../drawing/objects/pointers.ts";
import { isDictionary } from "../../drawing/structure/dictionaries.ts";
import { loadStandardLinetype } from "../../drawing/structure/linetypes.ts";
import { ensureEntry, ensureLayer } from "../../drawing/structure/table-entries.ts";
import type { Tag } from "../../formats/tags.ts";
import { eraseEntities } from "../transform.ts";

export type Mend = "created" | "reset" | "unlinked" | "redrawn" | "erased" | "left";

export interface Flaw {
  record: DrawingRecord;
  /** The table whose entry is missing. It is undefined if a handle is what leads nowhere. */
  table?: TableName;
  missing: string;
  mend: Mend;
}

function mendName(drawing: Drawing, record: DrawingRecord, table: TableName, name: string): Mend | { name: string } {
  if (table === "LAYER") return ensureLayer(drawing, name) && "created";
  if (table === "APPID") return ensureEntry(drawing, table, name, []) && "created";
  if (table === "LTYPE")
    return loadStandardLinetype(drawing, name)
      ? "created"
      : { name: record.type === "LAYER" ? "Continuous" : "ByLayer" };
  if (table === "BLOCK_RECORD") return isDimension(record) ? "redrawn" : isInsert(record) ? "erased" : "left";
  return drawing.tableEntry(table, "Standard") ? { name: "Standard" } : "left";
}

function auditRecord(drawing: Drawing, record: DrawingRecord, dangling: readonly Pointer[]): Flaw[] {
  const tags: (Tag | undefined)[] = [...record.tags];
  const flaws = dangling.map(({ index, kind }): Flaw => {
    const [code, value] = record.tags[index] ?? [0, ""];
    const [table, missing] = [kind === "name" ? tablesNamedBy(schemaOf(record))[code] : undefined, String(value)];
    const mend = table && mendName(drawing, record, table, missing);
    if (typeof mend === "string") return { record, table, missing, mend };
    if (mend) tags[index] = [code, mend.name];
    else if (kind === "reactor" || (record.type === "GROUP" && code === 340)) tags[index] = undefined;
    else if (isDictionary(record) && tags[index - 1]?.[0] === 3) tags.fill(undefined, index - 1, index + 1);
    else return { record, missing, mend: "left" };
    return { record, table, missing, mend: mend ? "reset" : "unlinked" };
  });
  const has = (...mends: Mend[]): boolean => flaws.some(({ mend }) => mends.includes(mend));
  const kept = tags.filter((tag) => tag !== undefined);
  if (has("reset", "unlinked")) drawing.update(record, kept);
  if (has("redrawn")) regenerateDimension(drawing, record);
  if (has("erased")) eraseEntities(drawing, [record]);
  return flaws;
}

/** Finds and repairs a drawing's flaws. Unknown types are not touched, and a soft pointer may lead nowhere. */
export function audit(drawing: Drawing): Flaw[] {
  return drawing.records().flatMap((record) => {
    const isKnown = schemaFor(record.type) || isDictionary(record) || isTableName(record.type);
    if (record.erased || record.type.startsWith("ACAD_PROXY_") || !isKnown) return [];
    const dangling = pointersOf(drawing, record).filter(
      ({ target, kind }) => !target && kind !== "soft" && kind !== "owner",
    );
    return dangling.length > 0 ? auditRecord(drawing, record, dangling) : [];
  });
}
