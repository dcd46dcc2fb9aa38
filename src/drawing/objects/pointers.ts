// Finds what a record owns and points at. Group codes tell this for every record, even one of an unknown type.

import { entryOf } from "../../base/lists.ts";
import { isReferenceCode } from "../../formats/group-codes.ts";
import { groupTags, ownerIndex, withGroup } from "../../formats/tags.ts";
import { type Drawing, isTableName, type TableName } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { schemaOf } from "./registry.ts";
import type { TypeSchema } from "./types.ts";

export interface Pointer {
  /** The index of the pointer's tag in the record. */
  readonly index: number;
  /** The kind of pointer. A `reactor` is told of changes; `hard` and `name` keep the target from being purged. */
  readonly kind: "owner" | "owns" | "reactor" | "hard" | "soft" | "name";
  /** The record pointed at, or undefined if there is none with that handle or name. */
  readonly target: DrawingRecord | undefined;
}

const namingCodes = new WeakMap<TypeSchema, Partial<Record<number, TableName>>>();

/** Maps each group code of a type that holds a table entry's name to that table. */
export function tablesNamedBy(schema: TypeSchema): Partial<Record<number, TableName>> {
  return entryOf(namingCodes, schema, () => {
    const named = schema.subclasses.flatMap(({ fields }) => fields).filter(({ refers }) => refers);
    return {
      1001: "APPID",
      1003: "LAYER",
      ...schema.names,
      ...Object.fromEntries(named.map(({ code, refers }) => [code, refers])),
    } as const;
  });
}

/** Whether a group code is a pointer. Groups 320 to 329 hold handles too, but DXF treats those as plain data. */
const isPointerCode = (code: number): boolean => code >= 330 && isReferenceCode(code);
const isHardCode = (code: number): boolean => isPointerCode(code) && code >= 340 && code !== 1005;

export function pointersOf(drawing: Drawing, record: DrawingRecord, tags = record.tags): Pointer[] {
  const [owner, tables] = [ownerIndex(tags), tablesNamedBy(schemaOf(record, tags))];
  let inReactors = false;
  return tags.flatMap(([code, value], index): Pointer | [] => {
    if (code === 102) inReactors = value === "{ACAD_REACTORS";
    const table = tables[code];
    if (table && value) return { index, kind: "name", target: drawing.tableEntry(table, String(value)) };
    if (!isPointerCode(code) || /^0*$/.test(String(value))) return [];
    const target = drawing.record(String(value));
    if (index === owner || inReactors) return { index, kind: inReactors ? "reactor" : "owner", target };
    const owns = code >= 340 && code < 370 && target && !target.parent && drawing.ownerOf(target) === record;
    return { index, kind: owns ? "owns" : isHardCode(code) ? "hard" : "soft", target };
  });
}

/** Lists what is copied or erased along with a record: its sub-entities or contents, then the objects that it owns. */
export function ownedBy(drawing: Drawing, record: DrawingRecord): DrawingRecord[] {
  const objects = record.tags.some(([code]) => code >= 340 && code < 370) ? pointersOf(drawing, record) : [];
  return [...drawing.children(record), ...objects.flatMap(({ kind, target }) => (kind === "owns" && target) || [])];
}

/** Yields the records that refer to a table entry by name, each with the index of the tag that does. */
export function* referencesTo(drawing: Drawing, table: string, name: string): Generator<[DrawingRecord, number]> {
  const key = name.toUpperCase();
  for (const record of drawing.records()) {
    const tables = tablesNamedBy(schemaOf(record));
    for (const [index, [code, value]] of record.tags.entries()) {
      if (tables[code] === table && String(value).toUpperCase() === key) yield [record, index];
    }
  }
}

/** Lists the records outside `used` that need it, because they name it or have a hard pointer to it. */
export function usersOf(drawing: Drawing, used: DrawingRecord): DrawingRecord[] {
  const naming = isTableName(used.type) && used.name ? [...referencesTo(drawing, used.type, used.name)] : [];
  const pointing = drawing
    .records()
    .filter(({ tags }) => tags.some(([code, value]) => value === used.handle && isHardCode(code)));
  return [...new Set([...naming.map(([user]) => user), ...pointing])].filter(
    (user) => user !== used && user !== drawing.ownerOf(used) && drawing.blockOf(user) !== used,
  );
}

export const reactorsOf = (drawing: Drawing, { tags }: DrawingRecord): DrawingRecord[] =>
  groupTags(tags, "ACAD_REACTORS").flatMap(([, handle]) => drawing.record(String(handle)) ?? []);

/** Adds a record to `record`'s reactors, the records told when it changes. With `on` false, it removes it. */
export function setReactor(drawing: Drawing, record: DrawingRecord, { handle }: DrawingRecord, on = true): void {
  const listed = groupTags(record.tags, "ACAD_REACTORS");
  const others = listed.filter((tag) => tag[1] !== handle);
  if (on === others.length < listed.length) return;
  drawing.update(record, withGroup(record.tags, "ACAD_REACTORS", on ? [...others, [330, handle]] : others));
}

/** Returns the entity that an object belongs to, through any number of dictionaries. */
export function owningEntity(drawing: Drawing, object: DrawingRecord): DrawingRecord | undefined {
  const chain = new Set([object]);
  for (const record of chain) {
    const owner = drawing.ownerOf(record);
    if (record.parent) return record.erased ? undefined : record;
    if (owner) chain.add(owner);
  }
  return undefined;
}
